package io.shardsmith.tests.outbox;

import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Eventual;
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
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** People, who are found by their city through an eventual index. */
@ShardedDatabase(entities = Town.Person.class)
interface Town extends Database {
  People people();

  @Table("person")
  record Person(
      @ShardKey long household,
      @Id int id,
      @GlobalIndex(
              eventual = true,
              covers = {"name", "savings"})
          @Nullable String city,
      String name,
      @Nullable BigDecimal savings,
      @GlobalIndex(unique = true) @Nullable String email) {}

  record Neighbour(long household, int id, String name) {}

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

    @Delete
    void removeAll(List<Person> people);

    @Query("insert into person (household, id, city, name) values (:household, :id, :city, 'new')")
    void settle(long household, int id, @Nullable String city);

    @Query("update person set name = :name where household = :household")
    void rename(long household, String name);

    @ScatterGather
    @Query("update person set city = :to where city = :from and id = :id")
    void move(int id, String from, @Nullable String to);

    @Query("delete from person where household = :household and id > :id")
    void removeAfter(long household, int id);

    @Eventual
    @Query("select household, id, name from person where city = :city order by household, id")
    List<Neighbour> neighbours(@Nullable String city);

    @Eventual
    @Query("select p.household, p.id, p.name from person p where p.city in (:cities) order by 1, 2")
    List<Neighbour> neighboursIn(List<String> cities);

    @Eventual
    @Query("select household, id, name from person where city = :city order by name")
    Page<Neighbour> byName(String city, PageRequest page);

    @Eventual
    @Query("select coalesce(sum(savings), 0) from person where city = :city")
    BigDecimal savings(String city);

    @Eventual
    @Query("select * from person where city = :city order by household, id")
    List<Person> inCity(String city);

    @ScatterGather
    @Query("select * from person where city = :city order by household, id")
    List<Person> inCityNow(String city);
  }
}
