package io.shardsmith.admin.access;

import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares and copies whole rows of one table between nodes. */
public final class RowCopies {
  private final Vendor vendor;
  private final Table table;
  private final List<LiveColumn> columns;
  private final Scan<Digest> digests;

  /** A row's primary key, and a hash of each of its values. */
  public record Digest(Key key, List<ByteBuffer> hashes) {}

  /** Takes the columns from the node of {@code session}. */
  public RowCopies(Session session, Table table) {
    this.vendor = session.vendor();
    this.table = table;
    this.columns = LiveColumn.of(session, table);
    String hashes =
        columns.stream().map(column -> ", " + column.digest(vendor.dialect())).collect(joining());
    this.digests =
        new Scan<>(
            vendor,
            table.name(),
            table.primaryKey(),
            true,
            vendor.quoteAll(table.primaryKey()) + hashes,
            this::readDigest);
  }

  public Table table() {
    return table;
  }

  public Scan<Digest> scan() {
    return digests;
  }

  public Map<Key, Digest> digests(Session session, List<Key> keys, boolean lock) {
    return digests.find(session, table, keys, lock).stream()
        .collect(Collectors.toMap(Digest::key, digest -> digest));
  }

  public List<String> differingColumns(Digest one, Digest other) {
    return IntStream.range(0, columns.size())
        .filter(i -> !one.hashes().get(i).equals(other.hashes().get(i)))
        .mapToObj(i -> columns.get(i).name().toLowerCase(Locale.ROOT))
        .toList();
  }

  /** Copies a row that {@code to} lacks. A sharded one gets the token of its key. */
  public void insert(Session from, Session to, Key key, OptionalLong token) {
    @Nullable Object[] values = read(from, key);
    String names =
        columns.stream().map(column -> column.quoted(vendor.dialect())).collect(joining(", "));
    String withToken = token.isPresent() ? names + ", " + Table.TOKEN_COLUMN : names;
    to.update(
        BoundSql.of(
            vendor,
            out -> {
              out.text(
                  "insert into " + vendor.quote(table.name()) + " (" + withToken + ") values (");
              for (int i = 0; i < values.length; i++) {
                bind(out.text(i == 0 ? "" : ", "), values[i]);
              }
              token.ifPresent(value -> out.text(", ").bind(SqlType.BIGINT, value));
              out.text(")");
            }));
  }

  /** Copies a row over the one that {@code to} has. */
  public void overwrite(Session from, Session to, Key key) {
    @Nullable Object[] values = read(from, key);
    to.update(
        BoundSql.of(
            vendor,
            out -> {
              out.text("update " + vendor.quote(table.name()) + " set ");
              for (int i = 0; i < values.length; i++) {
                out.text(i == 0 ? "" : ", ").text(columns.get(i).quoted(vendor.dialect()));
                bind(out.text(" = "), values[i]);
              }
              key.writeEquals(out.text(" where "), vendor, table.primaryKey());
            }));
  }

  /** Deletes the rows whose {@code keyColumns} are {@code key}, and returns how many. */
  public long delete(Session session, List<Column> keyColumns, Key key) {
    String delete = "delete from " + vendor.quote(table.name()) + " where ";
    return session.update(
        BoundSql.of(vendor, out -> key.writeEquals(out.text(delete), vendor, keyColumns)));
  }

  private @Nullable Object[] read(Session session, Key key) {
    String select =
        "select %s from %s where "
            .formatted(
                columns.stream().map(LiveColumn::expression).collect(joining(", ")),
                vendor.quote(table.name()));
    List<Column> forms =
        columns.stream().map(column -> Column.of(column.name(), column.form())).toList();
    return session
        .list(
            BoundSql.of(
                vendor, out -> key.writeEquals(out.text(select), vendor, table.primaryKey())),
            row -> RowImage.read(row, 1, forms))
        .getFirst();
  }

  private static void bind(SqlWriter out, @Nullable Object value) {
    if (value instanceof byte[]) {
      out.bind(SqlType.BINARY, value);
    } else {
      out.text("?").inferred((String) value);
    }
  }

  private Digest readDigest(Row row) throws SQLException {
    var hashes = new ArrayList<ByteBuffer>(columns.size());
    for (int i = 1; i <= columns.size(); i++) {
      byte[] hash = row.getBytesOrNull(table.primaryKey().size() + i);
      hashes.add(ByteBuffer.wrap(hash == null ? new byte[0] : hash));
    }
    return new Digest(Key.read(row, table.primaryKey()), hashes);
  }
}
