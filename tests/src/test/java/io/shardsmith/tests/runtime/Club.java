package io.shardsmith.tests.runtime;

import io.shardsmith.annotations.ChangeKey;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Unchecked;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.annotations.Version;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Partial;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A small model with one of everything that the runtime keeps. */
@ShardedDatabase(entities = {Club.Member.class, Club.Visit.class, Club.Plan.class})
public interface Club extends Database {
  Members members();

  Visits visits();

  Plans plans();

  @Table("member")
  record Member(
      @Id @ShardKey long id,
      @GlobalIndex(unique = true) @Nullable String email,
      @GlobalIndex String city,
      String name) {
    static Member of(long id, @Nullable String email) {
      return new Member(id, email, "Oslo", "Kim");
    }
  }

  @Table("visit")
  @Colocate(Member.class)
  record Visit(@ShardKey long memberId, @Id long id, int minutes, @Version long version) {
    static Visit of(long memberId, long id) {
      return new Visit(memberId, id, 30, 0);
    }
  }

  @Table("plan")
  @Replicated
  record Plan(@Id long id, String name, @Column(precision = 8, scale = 2) BigDecimal price) {
    static Plan of(long id, String name) {
      return new Plan(id, name, new BigDecimal("9.50"));
    }
  }

  @Repository
  interface Members {
    @Insert
    void add(Member member);

    @Insert
    void addAll(List<Member> members);

    @Update
    void save(Member member);

    @Update
    void saveAll(List<Member> members);

    @Upsert
    void put(Member member);

    @Upsert
    void putAll(List<Member> members);

    @ChangeKey
    void move(Member member, long id);

    @Delete
    void remove(Member member);

    @Delete
    void removeAll(List<Member> members);

    @Find
    Optional<Member> get(long id);

    @Find
    Optional<Member> byEmail(String email);

    @Find
    List<Member> byCity(String city);

    @Query("select * from member where email in (:emails)")
    List<Member> byEmails(List<String> emails);

    @Query("select * from member where email = :email and city = :city")
    List<Member> byEmailAndCity(String email, String city);

    @Query("select * from member where email = :email or id = :id")
    List<Member> byEmailOrId(String email, long id);

    @Query("update member set name = :name where email = :email")
    int rename(String email, String name);

    @ScatterGather
    @Query("select * from member")
    List<Member> all();
  }

  @Repository
  interface Visits {
    @Insert
    void add(Visit visit);

    @Insert
    void addAll(List<Visit> visits);

    @Update
    Visit save(Visit visit);

    @Update
    void saveAll(List<Visit> visits);

    @Find
    List<Visit> of(long memberId);

    @Query("select * from visit where member_id = :memberId")
    Stream<Visit> streamOf(long memberId);

    @Query("select * from visit where member_id in (:memberIds)")
    List<Visit> ofAll(List<Long> memberIds);

    @Query("select * from visit where member_id = :memberId for update")
    List<Visit> lock(long memberId);

    @Query("update visit set minutes = minutes + 1 where member_id = :memberId")
    int extend(long memberId);

    @ScatterGather
    @Query("update visit set minutes = minutes * :factor")
    int scaleAll(int factor);

    @ScatterGather
    @Query("delete from visit where id >= :id")
    int removeFrom(long id);

    @ScatterGather
    @Query("delete from visit returning member_id")
    List<Long> drain();

    @Unchecked(entity = Visit.class, key = "memberId")
    @Query("call extend_visits(:memberId)")
    void extendByProcedure(long memberId);

    @ScatterGather
    @Query("select * from visit")
    List<Visit> all();

    @ScatterGather
    @Query("select * from visit")
    Stream<Visit> streamAll();

    @ScatterGather
    @Query("select * from visit")
    Partial<List<Visit>> reachable();

    @Query("select p.name from visit v join plan p on p.id = v.id where v.member_id = :memberId")
    List<String> planNames(long memberId);
  }

  @Repository
  interface Plans {
    @Insert
    void add(Plan plan);

    @Insert
    void addAll(List<Plan> plans);

    @Update
    void save(Plan plan);

    @Find
    Optional<Plan> get(long id);

    @Query("update plan set price = price + :rise where id in (:ids)")
    int raise(List<Long> ids, BigDecimal rise);
  }
}
