package io.shardsmith.admin.move.dialect;

import static java.util.stream.Collectors.joining;

import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.Bind;
import io.shardsmith.runtime.spi.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams rows from a query on one node into a prepared statement on another. */
final class BatchPipe {
  private static final int BATCH_ROWS = 1000;
  private static final int BATCH_BYTES = 1 << 20;

  private BatchPipe() {}

  /** Runs a write for each row, with these of its values, in batches of bounded size. */
  static void run(
      Session from,
      Session to,
      Selection rows,
      List<LiveTable.Field> fields,
      String write,
      Meter meter) {
    String list = fields.stream().map(it -> it.column().expression()).collect(joining(", "));
    List<Column> forms = fields.stream().map(it -> Column.of("", it.column().form())).toList();
    List<Bind> binds = bindsOf(forms);
    try (Cursor cursor = from.open(BoundSql.system(rows.select(list)))) {
      var batch = new ArrayList<BoundSql>();
      long bytes = 0;
      for (boolean more = true; more; ) {
        more = cursor.next();
        if (more) {
          @Nullable Object[] values = cursor.map(row -> RowImage.read(row, 1, forms));
          batch.add(new BoundSql(write, binds, Arrays.asList(values)));
          bytes += sizeOf(values);
        }
        boolean full = batch.size() >= Math.min(BATCH_ROWS, meter.step()) || bytes >= BATCH_BYTES;
        if (full || (!more && !batch.isEmpty())) {
          to.batch(batch);
          meter.add(batch.size(), bytes);
          batch.clear();
          bytes = 0;
        }
      }
    }
  }

  private static List<Bind> bindsOf(List<Column> forms) {
    return IntStream.range(0, forms.size())
        .mapToObj(i -> Bind.bind(i, forms.get(i).type()))
        .toList();
  }

  private static long sizeOf(@Nullable Object[] values) {
    long size = 0;
    for (Object value : values) {
      size +=
          value instanceof byte[] bytes
              ? bytes.length
              : value instanceof String text ? text.length() : 0;
    }
    return size;
  }
}
