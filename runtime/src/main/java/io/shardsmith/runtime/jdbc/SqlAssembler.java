package io.shardsmith.runtime.jdbc;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.placement.Foreign;
import io.shardsmith.runtime.spi.query.Bind;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the text and values of a statement that has fragments in it. */
final class SqlAssembler implements SqlWriter {
  private final Vendor vendor;
  private final long token;
  private final Foreign foreign;
  private final StringBuilder text = new StringBuilder();
  private final List<Bind> binds = new ArrayList<>();
  private final List<@Nullable Object> values = new ArrayList<>();

  SqlAssembler(Vendor vendor, long token, Foreign foreign) {
    this.foreign = foreign;
    this.vendor = vendor;
    this.token = token;
  }

  BoundSql finish() {
    return new BoundSql(text.toString(), binds, values);
  }

  @Override
  public Dialect dialect() {
    return vendor.dialect();
  }

  @Override
  public SqlWriter text(String sql) {
    text.append(sql);
    return this;
  }

  @Override
  public SqlWriter argument(SqlType type, @Nullable Object value) {
    return add(Bind.bind(binds.size(), type), BoundSql.checked(vendor, type, value, null));
  }

  @Override
  public SqlWriter array(SqlType type, List<? extends @Nullable Object> elements) {
    var checked = new ArrayList<@Nullable Object>(elements.size());
    for (Object element : elements) {
      checked.add(BoundSql.checked(vendor, type, element, null));
    }
    return add(Bind.bind(binds.size(), type), checked);
  }

  @Override
  public SqlWriter inferred(@Nullable String value) {
    return add(
        Bind.bind(binds.size(), SqlType.TEXT).asInferred(),
        BoundSql.checked(vendor, SqlType.TEXT, value, null));
  }

  @Override
  public SqlAssembler sql(Sql sql, @Nullable Object... arguments) {
    for (Sql.Piece piece : sql.pieces(dialect())) {
      switch (piece) {
        case Sql.Text known -> {
          text.append(
              foreign.isEmpty() ? known.text() : known.filtered(text.length(), foreign::isOwn));
          known
              .binds()
              .forEach(bind -> add(bind, BoundSql.valueOf(vendor, bind, arguments, token)));
        }
        case Sql.Slot(int argument) ->
            ((Fragment) requireNonNull(arguments[argument])).writeTo(this);
      }
    }
    return this;
  }

  @Override
  public SqlWriter inList(InList list) {
    vendor.writeInList(this, list);
    return this;
  }

  private SqlWriter add(Bind bind, @Nullable Object value) {
    binds.add(bind);
    values.add(value);
    return this;
  }
}
