package io.shardsmith.tests.queries;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A unique term that ignores case, and a composite one that partly does. */
@ShardedDatabase(entities = Logins.Login.class)
public interface Logins extends Database {
  All all();

  record Handle(String value) {}

  @Table("login")
  @GlobalIndex(
      value = {"site", "handle"},
      ignoreCase = true)
  record Login(
      @ShardKey long id,
      @GlobalIndex(unique = true, ignoreCase = true) @Nullable String email,
      int site,
      Handle handle) {}

  @Repository
  interface All {
    @Insert
    void add(Login login);

    @Insert
    void addAll(List<Login> logins);

    @Update
    void save(Login login);

    @Upsert
    void put(Login login);

    @Query("insert into login (id, email, site, handle) values (:id, :email, 0, :email)")
    void register(long id, String email);

    @Query("update login set email = :to where lower(email) = lower(:from)")
    int rename(String from, @Nullable String to);

    @Query("delete from login where id = :id")
    void remove(long id);

    @Find
    Optional<Login> find(String email);

    @Find
    List<Login> findAll(List<String> email);

    @Find
    List<Login> on(int site, Handle handle);

    @Query("select id from login where email in (:emails)")
    List<Long> exactly(List<String> emails);
  }
}
