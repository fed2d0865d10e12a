package io.shardsmith.spring.audit;

import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.runtime.Database;
import io.shardsmith.spring.bank.Bank;

/** A second database, which shares a repository with the first. */
@ShardedDatabase(entities = Bank.Entry.class)
public interface AuditLog extends Database {
  Bank.Entries entries();
}
