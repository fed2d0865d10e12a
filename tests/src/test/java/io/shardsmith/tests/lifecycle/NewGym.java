package io.shardsmith.tests.lifecycle;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The next version of {@link Gym}, which adds two columns, two tables and a global index. */
@ShardedDatabase(
    entities = {NewGym.Member.class, NewGym.Course.class, NewGym.Visit.class, NewGym.Locker.class})
interface NewGym extends Database {
  Rows rows();

  @Table("member")
  record Member(
      @Id @ShardKey long id,
      @GlobalIndex(unique = true, name = "by_email") String email,
      @LocalIndex @Column(defaultValue = "0") int tier) {}

  @Table("course")
  @Replicated
  record Course(@Id int id, String title, @Nullable Integer seats) {}

  @Table("visit")
  @Colocate(Member.class)
  @ForeignKey(Member.class)
  record Visit(@ShardKey long memberId, @Id int number) {}

  @Table("locker")
  record Locker(@Id @ShardKey int id, @GlobalIndex(name = "by_holder") long holder) {}

  @Repository
  interface Rows {
    @Insert
    void add(Member member);

    @Insert
    void addVisit(Visit visit);

    @Insert
    void addLocker(Locker locker);

    @Upsert
    void saveCourse(Course course);

    @Find
    Optional<Member> byEmail(String email);

    @Find
    List<Locker> lockersOf(long holder);

    @Find
    Course course(int id);
  }
}
