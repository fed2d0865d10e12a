package io.shardsmith.tests.hotkeys;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Saltable;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@ShardedDatabase(entities = {Forum.Vote.class, Forum.Remark.class, Forum.Member.class})
interface Forum extends Database {
  Votes votes();

  Members members();

  @Table("vote")
  @Saltable
  record Vote(
      @ShardKey long post,
      @Id long voter,
      int stars,
      @GlobalIndex(unique = true) @Nullable String receipt) {}

  /** Follows one vote, wherever salting takes it. */
  @Table("remark")
  @Colocate(Vote.class)
  @ForeignKey(Vote.class)
  record Remark(@ShardKey long post, @ShardKey long voter, @Id int id, String words) {}

  @Table("forum_member")
  record Member(@ShardKey @Id String handle, @GlobalIndex(unique = true) String email, int karma) {}

  record Tally(int stars, long votes) {}

  record Rank(long voter, long place) {}

  @Repository
  interface Votes {
    @Insert
    void add(Vote vote);

    @Insert
    void addAll(List<Vote> votes);

    @Insert
    void add(Remark remark);

    @Upsert
    void put(Vote vote);

    @Query("insert into vote (post, voter, stars) values (:post, :voter, :stars)")
    int cast(long post, long voter, int stars);

    @Query("select * from vote where post = :post and voter = :voter for update")
    Optional<Vote> lock(long post, long voter);

    @Query("select * from vote where receipt = :receipt")
    Optional<Vote> byReceipt(String receipt);

    @Query("select * from vote where post = :post order by voter")
    List<Vote> of(long post);

    @Query("select * from vote where post in (:posts) order by post, voter")
    List<Vote> ofAll(List<Long> posts);

    @Query("select * from vote where post = :post order by stars desc, voter limit 5 offset 2")
    List<Vote> best(long post);

    @Query("select * from vote where post = :post order by voter")
    Stream<Vote> stream(long post);

    @Query("select * from vote where post = :post order by voter")
    Page<Vote> page(long post, PageRequest request);

    @Query("select count(*) from vote where post = :post")
    long count(long post);

    @Query("select count(distinct stars) from vote where post = :post")
    long kinds(long post);

    @Query(
        "select stars, count(*) as votes from vote where post = :post group by stars order by stars")
    List<Tally> tally(long post);

    @Query("select post from vote where post = :post group by post having count(*) > 30")
    List<Long> ifPopular(long post);

    @Query(
        """
        select voter, row_number() over (partition by post order by stars, voter) as place
        from vote where post = :post order by voter
        """)
    List<Rank> ranks(long post);

    @Query(
        """
        select r.words from vote v join remark r on r.post = v.post and r.voter = v.voter
        where v.post = :post and v.stars > 1 order by r.voter, r.id
        """)
    List<String> praise(long post);

    @Query("update vote set stars = stars + 1 where post = :post and stars < 2")
    int lift(long post);
  }

  @Repository
  interface Members {
    @Upsert
    void put(Member member);

    @Find
    Optional<Member> get(String handle);

    @Query("select * from forum_member where email = :email")
    Optional<Member> byEmail(String email);

    @Query("update forum_member set karma = karma + 1 where handle = :handle")
    int praise(String handle);
  }
}
