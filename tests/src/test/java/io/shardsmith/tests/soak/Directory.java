package io.shardsmith.tests.soak;

import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** People with a unique email and a team, both of them global indexes. */
@ShardedDatabase(entities = Directory.Person.class)
interface Directory extends Database {
  People people();

  /** {@code stamp} is the id of the operation that wrote the row. */
  @Table("person")
  record Person(
      @Id @ShardKey long id,
      @GlobalIndex(unique = true) @Nullable String email,
      @GlobalIndex int team,
      long stamp) {
    String state() {
      return email + "/" + team + "/" + stamp;
    }
  }

  @Repository
  interface People {
    @Insert
    void add(Person person);

    @Insert
    void addAll(List<Person> people);

    @Update
    void save(Person person);

    @Upsert
    void put(Person person);

    @Upsert
    void putAll(List<Person> people);

    @Delete
    void remove(Person person);

    @Query(
        "insert into person (id, email, team, stamp) values (:person.id, :person.email, :person.team, :person.stamp)")
    void addBySql(Person person);

    @Query(
        "update person set email = :person.email, team = :person.team, stamp = :person.stamp where id = :person.id")
    boolean saveBySql(Person person);

    @Query("delete from person where id in (:ids)")
    void removeBySql(List<Long> ids);

    @Find
    Optional<Person> get(long id);

    @Find
    List<Person> byEmail(String email);

    @Find
    List<Person> byTeam(int team);

    @ScatterGather
    @Query("select * from person")
    List<Person> all();
  }

  /** The same table before it had an index on teams. */
  @ShardedDatabase(entities = Earlier.Member.class)
  interface Earlier extends Database {
    Members members();

    @Table("person")
    record Member(
        @Id @ShardKey long id,
        @GlobalIndex(unique = true) @Nullable String email,
        int team,
        long stamp) {}

    @Repository
    interface Members {
      @Insert
      void addAll(List<Member> members);
    }
  }
}
