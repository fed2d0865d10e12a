package io.shardsmith.tests.queries;

import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ExtraColumn;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes to a replicated table that each node would do differently. */
@ShardedDatabase(entities = Board.Notice.class)
public interface Board extends Database {
  Notices notices();

  @Table("notice")
  @Replicated
  @ExtraColumn(
      name = "created",
      type = Instant.class,
      column = @Column(defaultValue = "current_timestamp(6)"))
  record Notice(@Id long id, float weight, @Nullable Instant seen) {}

  @Repository
  interface Notices {
    @Insert
    void add(Notice notice);

    @Upsert
    void putAll(List<Notice> notices);

    @Query("insert into notice values (:id, 1.0 / 3, current_timestamp(6)) returning seen")
    Instant post(long id);

    @Query("insert into notice (id, weight) select id + 100, weight from notice")
    int copyAll();

    @Query("update notice set seen = current_timestamp(6), weight = weight / 7 where id > :above")
    int see(long above);

    @Query(
        """
        delete from notice
        where id in (select id from (select id from notice where id > :above limit 2) two)\
        """)
    int dropTwo(long above);
  }
}
