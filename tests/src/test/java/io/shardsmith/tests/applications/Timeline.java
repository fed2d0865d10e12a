package io.shardsmith.tests.applications;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.CrossShardJoin;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A follower timeline, read both ways: gathered from those followed, and delivered to inboxes. */
@ShardedDatabase(
    entities = {
      Timeline.Account.class,
      Timeline.Post.class,
      Timeline.Follow.class,
      Timeline.Favorite.class,
      Timeline.Inbox.class
    })
interface Timeline extends Database {
  Loader loader();

  Social social();

  Feeds feeds();

  @Table
  record Account(
      @Id @ShardKey long id, @GlobalIndex(unique = true) String handle, String name, int posts) {}

  @Table
  @Colocate(Account.class)
  @LocalIndex({"authorId", "postedAt desc"})
  record Post(
      @ShardKey long authorId,
      @Id long id,
      String body,
      @Nullable Long replyTo,
      Instant postedAt) {}

  @Table
  @Colocate(Account.class)
  record Follow(@ShardKey long followerId, @Id @GlobalIndex long followeeId, boolean muted) {}

  @Table
  @Colocate(Post.class)
  record Favorite(@ShardKey long authorId, @Id long postId, @Id long accountId) {}

  @Table
  @Colocate(Account.class)
  record Inbox(@ShardKey long ownerId, @Id long postId, long authorId, boolean seen) {}

  record Profile(String handle, String name, long following, long favorites) {}

  record Entry(long id, String handle, String body, long favorites) {}

  record Ranked(long id, long score) {}

  @Repository
  interface Loader {
    @Insert
    void accounts(List<Account> rows);

    @Insert
    void follows(List<Follow> rows);

    @Insert
    void deliver(List<Inbox> rows);
  }

  @Repository
  interface Feeds {
    @Query("select * from post where author_id in (:authors) order by posted_at desc, id desc")
    Page<Post> home(List<Long> authors, PageRequest page);
  }

  @Repository
  interface Social {
    @Query("select * from account where handle = :handle")
    Optional<Account> byHandle(String handle);

    @Query(
        """
        select a.handle, a.name,
               (select count(*) from follow f where f.follower_id = a.id) as following,
               (select count(*) from favorite v where v.author_id = a.id) as favorites
        from account a where a.handle = :handle\
        """)
    Profile profile(String handle);

    @Query("select * from account where id in (:ids) order by handle")
    List<Account> accounts(List<Long> ids);

    @Query("select followee_id from follow where follower_id = :id and not muted order by 1")
    List<Long> following(long id);

    @Query("select follower_id from follow where followee_id = :id order by follower_id")
    List<Long> followers(long id);

    @Query("select count(*) from follow where followee_id = :id")
    long followerCount(long id);

    @Query("select exists (select 1 from follow where follower_id = :id and followee_id = :other)")
    boolean follows(long id, long other);

    @Query("update follow set muted = not muted where follower_id = :id and followee_id = :other")
    int toggleMute(long id, long other);

    @Query("delete from follow where follower_id = :id and followee_id = :other")
    int unfollow(long id, long other);

    @Query(
        """
        select followee_id as id, count(*) as score from follow
        where follower_id in (:friends) and followee_id not in (:friends) and followee_id <> :id
        group by followee_id order by score desc, followee_id limit 3\
        """)
    List<Ranked> whoToFollow(long id, List<Long> friends);

    @Query(
        """
        insert into post (author_id, id, body, reply_to, posted_at)
        values (:author, :id, :body, :replyTo, :at)\
        """)
    int publish(long author, long id, String body, @Nullable Long replyTo, Instant at);

    @Query("update account set posts = posts + 1 where id = :id")
    int countPost(long id);

    @Query(
        """
        insert into favorite (author_id, post_id, account_id)
        select p.author_id, p.id, :account from post p
        where p.author_id = :author and p.id = :post and not exists (
          select 1 from favorite f
          where f.author_id = p.author_id and f.post_id = p.id and f.account_id = :account)\
        """)
    int favorite(long author, long post, long account);

    @Query(
        """
        select p.* from post p join account a on a.id = p.author_id
        where a.handle = :handle and p.reply_to is null order by p.posted_at desc limit :n\
        """)
    List<Post> postsOf(String handle, int n);

    @Query(
        """
        select p.id, a.handle, p.body, count(f.account_id) as favorites
        from post p
        join account a on a.id = p.author_id
        left join favorite f on f.author_id = p.author_id and f.post_id = p.id
        where p.author_id in (:authors) and p.posted_at < :before
        group by p.author_id, p.id, a.handle, p.body, p.posted_at
        order by p.posted_at desc limit 10\
        """)
    List<Entry> home(List<Long> authors, Instant before);

    @CrossShardJoin
    @Query(
        """
        select p.* from follow f join post p on p.author_id = f.followee_id
        where f.follower_id = :id and not f.muted order by p.posted_at desc limit 10\
        """)
    List<Post> homeInOneQuery(long id);

    @CrossShardJoin
    @Query(
        """
        select p.* from inbox i join post p on p.author_id = i.author_id and p.id = i.post_id
        where i.owner_id = :id and i.seen = false order by p.id desc\
        """)
    List<Post> unread(long id);

    @Query("update inbox set seen = true where owner_id = :id and post_id <= :upTo and not seen")
    int markRead(long id, long upTo);

    @Query("delete from inbox where owner_id in (:owners) and post_id = :post")
    int retract(List<Long> owners, long post);

    @ScatterGather
    @Query("select * from post where lower(body) like '%' || :tag || '%' order by id desc limit 5")
    List<Post> search(String tag);

    @ScatterGather
    @Query(
        """
        select post_id as id, count(*) as score from favorite
        group by post_id having count(*) > 1 order by 2 desc, 1 limit 5\
        """)
    List<Ranked> trending();

    @ScatterGather
    @Query("select count(distinct author_id) from post where posted_at >= :since")
    long activeAuthors(Instant since);
  }
}
