package io.shardsmith.tests.runtime;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Later or mistaken versions of {@link Club}'s tables. */
final class OtherModels {
  private OtherModels() {}

  @ShardedDatabase(entities = MovedKey.Visit.class)
  interface MovedKey extends Database {
    @Table("visit")
    record Visit(@Id long memberId, @Id @ShardKey long id, int minutes, long version) {}
  }

  @ShardedDatabase(entities = NoIndexes.Member.class)
  interface NoIndexes extends Database {
    @Table("member")
    record Member(@Id @ShardKey long id, @Nullable String email, String city, String name) {}
  }

  @ShardedDatabase(entities = Concatenating.Note.class)
  interface Concatenating extends Database {
    Notes notes();

    @Table("note")
    record Note(@Id @ShardKey long id, String body) {}

    @Repository
    interface Notes {
      @Query("select body || '!' from note where id = :id")
      Optional<String> shout(long id);
    }
  }

  @ShardedDatabase(entities = NewTable.Locker.class)
  interface NewTable extends Database {
    Lockers lockers();

    @Table("locker")
    record Locker(@Id @ShardKey long id) {}

    @Repository
    interface Lockers {
      @Insert
      void add(Locker locker);

      @Find
      Optional<Locker> get(long id);
    }
  }
}
