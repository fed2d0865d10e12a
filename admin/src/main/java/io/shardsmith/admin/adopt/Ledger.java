package io.shardsmith.admin.adopt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.access.Key;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.StoredObject;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.Optional;
import java.util.function.Function;

/** How far the adoption of each sharded table has come. It exists until the fence is complete. */
final class Ledger {
  private static final String TABLE = SystemTables.ADOPTION;

  private final Node node;

  /** What a table needs next, in their order. */
  enum Step {
    TOKENS,
    ENTRIES,
    CATCHING_UP,
    /** Its outsiders are refused, and all that they wrote is up to date. */
    TIDYING
  }

  /** The last primary key that has its token, and how many rows that was. */
  record Bookmark(Key key, long rows) {}

  Ledger(Node node) {
    this.node = node;
  }

  static void create(Session session) {
    session.execute(
        session
            .vendor()
            .systemDdl(
                """
                create table if not exists %s (table_name varchar(64) primary key,
                  definition bigint not null, next_step varchar(16) not null, filled_to blob,
                  filled_rows bigint not null)\
                """
                    .formatted(TABLE)));
  }

  /** Enters a table, and refuses a model that places or indexes it otherwise than the first did. */
  void enter(Table table, Model model) {
    String described =
        StoredObject.of(model).stream()
            .filter(object -> object.table().equals(table.name()))
            .map(object -> object.name() + " " + object.definition())
            .sorted()
            .collect(joining("\n"));
    long definition = Tokens.of(described.getBytes(UTF_8));
    node.use(session ->
        SystemTables.insertUnlessPresent(
            session,
            BoundSql.system(
                "insert into " + TABLE + " values (?, ?, ?, null, 0)",
                table.name(),
                definition,
                Step.TOKENS.name())));
    if (read(table, "definition", row -> row.getLong(1)).orElseThrow() != definition) {
      throw new ClusterException(
          "the adoption of table %s began with another shard key or other global indexes; go on with that model, or run detach and start again"
              .formatted(table.name()));
    }
  }

  /** A table that was created later has never had outsiders. */
  Step nextStep(Table table) {
    return read(table, "next_step", row -> Step.valueOf(row.getString(1))).orElse(Step.TIDYING);
  }

  void advance(Table table, Step next) {
    write(table, BoundSql.system("next_step = ?", next.name()));
  }

  Optional<Bookmark> bookmark(Table table) {
    return read(
            table,
            "filled_to, filled_rows",
            row ->
                Optional.ofNullable(row.getBytesOrNull(1))
                    .map(key -> Key.decode(key, table.primaryKey()))
                    .map(bookmarkAfter(row.getLong(2))))
        .flatMap(Function.identity());
  }

  void save(Table table, Bookmark bookmark) {
    write(
        table,
        BoundSql.system(
            "filled_to = ?, filled_rows = ?", bookmark.key().encode(), bookmark.rows()));
  }

  private static Function<Key, Bookmark> bookmarkAfter(long rows) {
    return key -> new Bookmark(key, rows);
  }

  private <T> Optional<T> read(Table table, String columns, RowMapper<T> mapper) {
    BoundSql select = ofTable(BoundSql.system("select " + columns + " from " + TABLE), table);
    return node.run(session -> session.list(select, mapper)).stream().findFirst();
  }

  private void write(Table table, BoundSql assignments) {
    BoundSql update = BoundSql.system("update " + TABLE + " set ").followedBy(assignments);
    node.use(session -> session.update(ofTable(update, table)));
  }

  private static BoundSql ofTable(BoundSql statement, Table table) {
    return statement.followedBy(BoundSql.system(" where table_name = ?", table.name()));
  }
}
