package io.shardsmith.micronaut;

import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.runtime.Database;

@ShardedDatabase(entities = Bank.Entry.class)
interface AuditLog extends Database {
  Bank.Entries entries();
}
