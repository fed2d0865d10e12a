package io.shardsmith.admin.build;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.NodeSchema.LiveColumn;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.Objects;
import java.util.Optional;

/**
 * Gives ordinary columns the types that terms need: text that compares byte for byte and, on
 * MariaDB, a length that can be indexed. No value changes, and one that does not fit is an error.
 */
final class TermColumns {
  private final AdminCluster cluster;
  private final Vendor vendor;
  private final Node node;

  TermColumns(AdminCluster cluster, Node node) {
    this.cluster = cluster;
    this.vendor = cluster.vendor();
    this.node = node;
  }

  /** A column that is missing, or of some other type, is left for the model's check to name. */
  void convert(GlobalIndex index) {
    NodeSchema.LiveTable table = node.run(NodeSchema::read).tables().get(index.table().name());
    var columns = new ArrayList<>(index.columns());
    Twin.of(cluster, index).forEach(twin -> columns.add(twin.source()));
    for (Column column : columns) {
      LiveColumn live = table == null ? null : table.columns().get(column.name());
      if (live != null
          && !column.vendorTyped()
          && vendor.typesHolding(column.type()).contains(live.type())) {
        alteration(index.table(), column, live)
            .ifPresent(change -> alter(index.table(), column, change));
      }
    }
  }

  private Optional<String> alteration(Table table, Column column, LiveColumn live) {
    boolean collates = column.bytewise() && !vendor.isBytewise(live.type(), live.collation());
    String name = vendor.quote(column.name());
    return switch (vendor.dialect()) {
      case POSTGRESQL -> {
        // With the same type, the table is not rewritten.
        String type = live.length() == null ? live.type() : "varchar(" + live.length() + ")";
        yield Optional.of("alter " + name + " type " + type + " collate \"C\"")
            .filter(_ -> collates);
      }
      case MARIADB -> {
        boolean unbounded = live.type().endsWith("text") || live.type().endsWith("blob");
        int length = unbounded ? column.length() : Objects.requireNonNullElse(live.length(), 0);
        String type = column.bytewise() ? "varchar(%d) collate utf8mb4_nopad_bin" : "varbinary(%d)";
        yield collates || unbounded
            ? Optional.of(
                "modify " + name + " " + type.formatted(length) + attributes(table, column))
            : Optional.empty();
      }
      case H2 -> Optional.empty();
    };
  }

  /** What MariaDB's {@code modify} would forget. */
  private String attributes(Table table, Column column) {
    BoundSql select =
        BoundSql.system(
            """
            select concat(if(is_nullable = 'YES', ' null', ' not null'),
              coalesce(concat(' default ', column_default), ''),
              ' comment ', quote(column_comment))
            from information_schema.columns
            where table_schema = database() and table_name = ? and column_name = ?\
            """,
            table.name(),
            column.name());
    return node.run(session -> session.list(select, row -> row.getString(1))).getFirst();
  }

  private void alter(Table table, Column column, String change) {
    String subject = table.name() + "." + column.name();
    cluster.progress().update("converting column " + subject, 0, 0);
    String ddl = "alter table " + vendor.quote(table.name()) + " " + change;
    try {
      new OnlineDdl(cluster, node)
          .run(vendor.dialect() == Dialect.MARIADB ? withBackslashEscapes(ddl) : ddl);
    } catch (DatabaseException e) {
      throw new ClusterException("column " + subject + " cannot become a term: " + e.getMessage());
    }
  }

  /**
   * MariaDB lists defaults and comments with escapes that Shardsmith's sessions have turned off.
   */
  private static String withBackslashEscapes(String ddl) {
    return "set statement sql_mode = 'STRICT_ALL_TABLES' for execute immediate '%s'"
        .formatted(ddl.replace("'", "''"));
  }
}
