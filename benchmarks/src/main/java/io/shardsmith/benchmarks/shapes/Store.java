package io.shardsmith.benchmarks.shapes;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.util.List;

@ShardedDatabase(
    entities = {
      Store.Counter.class,
      Store.Named.class,
      Store.Daily.class,
      Store.Upload.class,
      Wide.class
    })
public interface Store extends Database {
  Calls calls();

  @Table("counter")
  record Counter(@Id @ShardKey long id, long hits) {}

  @Table("named")
  record Named(@Id @ShardKey String name, long hits) {}

  @Table("daily")
  record Daily(@ShardKey String name, @ShardKey int dayNumber, long hits) {}

  @SuppressWarnings("ArrayRecordComponent") // Only its length is compared.
  @Table("upload")
  record Upload(@Id @ShardKey long id, byte[] content) {}

  @Repository
  interface Calls {
    @Insert
    void addCounters(List<Counter> rows);

    @Insert
    void addNamed(List<Named> rows);

    @Insert
    void addDaily(List<Daily> rows);

    @Insert
    void addWide(List<Wide> rows);

    @Insert
    void addUpload(Upload row);

    @Find
    Counter counter(long id);

    @Find
    Named named(String name);

    @Find
    Daily daily(String name, int dayNumber);

    @Find
    Wide wide(long id);

    @Find
    Upload upload(long id);

    @Query("update counter set hits = hits + 1 where id = :id")
    int hit(long id);

    @Query("update upload set content = :content where id = :id")
    int replace(long id, byte[] content);
  }
}
