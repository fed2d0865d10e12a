package io.shardsmith.runtime.merge;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.SqlWriter;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The condition that a row comes after a cursor's, in a form that an index can serve. */
record Keyset(List<Key> keys, PageCursor cursor) implements Fragment {
  /** A term of the order, and its value as a condition can name it. */
  record Key(SortKey order, Fragment expression, boolean nullable) {}

  @Override
  public void writeTo(SqlWriter out) {
    if (cursor.marks().isEmpty()) {
      out.text("1 = 1");
    } else if (MergeDialect.of(out.dialect()).seeksByRow() && isOneRowComparison()) {
      writeRow(out, key -> expression(out, key));
      out.text(descends(0) ? " < " : " > ");
      writeRow(out, key -> writeValue(out, key));
    } else {
      if (isRange(0)) {
        compare(out, 0, descends(0) ? " <= " : " >= ").text(" and ");
      }
      writeAfter(out, 0);
    }
  }

  private boolean descends(int key) {
    return keys.get(key).order().descending() != cursor.backward();
  }

  private boolean nullsCameFirst(int key) {
    return cursor.marks().get(key).nullsFirst() != cursor.backward();
  }

  private boolean isNull(int key) {
    return cursor.marks().get(key).value() == null;
  }

  /** Whether the values after the cursor's are just those that a comparison finds. */
  private boolean isRange(int key) {
    return !isNull(key) && (!keys.get(key).nullable() || nullsCameFirst(key));
  }

  private boolean isOneRowComparison() {
    return IntStream.range(0, keys.size()).allMatch(k -> isRange(k) && descends(k) == descends(0));
  }

  private void writeRow(SqlWriter out, IntConsumer item) {
    for (int key = 0; key < keys.size(); key++) {
      out.text(key == 0 ? "(" : ", ");
      item.accept(key);
    }
    out.text(")");
  }

  /** Later by this key, or equal in it and later by the rest. */
  private void writeAfter(SqlWriter out, int key) {
    out.text("(");
    if (!isNull(key)) {
      compare(out, key, descends(key) ? " < " : " > ");
      if (!isRange(key)) {
        expression(out.text(" or "), key).text(" is null");
      }
    } else if (nullsCameFirst(key)) {
      expression(out, key).text(" is not null");
    } else {
      out.text("1 = 0");
    }
    if (key + 1 < keys.size()) {
      out.text(" or ");
      (isNull(key) ? expression(out, key).text(" is null") : compare(out, key, " = "))
          .text(" and ");
      writeAfter(out, key + 1);
    }
    out.text(")");
  }

  private SqlWriter compare(SqlWriter out, int key, String operator) {
    writeValue(expression(out, key).text(operator), key);
    return out;
  }

  private SqlWriter expression(SqlWriter out, int key) {
    keys.get(key).expression().writeTo(out);
    return out;
  }

  private void writeValue(SqlWriter out, int key) {
    PageCursor.Mark mark = cursor.marks().get(key);
    MergeDialect.of(out.dialect()).writeComparand(out, mark.type(), requireNonNull(mark.value()));
  }
}
