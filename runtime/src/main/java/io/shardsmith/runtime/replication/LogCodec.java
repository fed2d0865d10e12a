package io.shardsmith.runtime.replication;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.spi.query.Bind;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.ValueCodec;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of a log entry: statements, each with its bound values. This is a stored format. */
final class LogCodec {
  private static final int NOT_AN_ARRAY = -1;

  private LogCodec() {}

  /** Encodes runs of one statement with different values. The text is stored once for each run. */
  static byte[] encode(List<List<BoundSql>> batches) {
    return ValueCodec.toBytes(out -> {
      for (List<BoundSql> batch : batches) {
        BoundSql first = batch.getFirst();
        ValueCodec.write(out, SqlType.TEXT, first.text());
        out.writeInt(first.binds().size());
        for (Bind bind : first.binds()) {
          ValueCodec.write(out, SqlType.TEXT, bind.type().name());
          out.writeBoolean(bind.inferred());
        }
        out.writeInt(batch.size());
        for (BoundSql statement : batch) {
          for (int i = 0; i < first.binds().size(); i++) {
            writeValue(out, first.binds().get(i).type(), statement.values().get(i));
          }
        }
      }
    });
  }

  static List<List<BoundSql>> decode(byte[] entry) {
    var in = ByteBuffer.wrap(entry);
    var batches = new ArrayList<List<BoundSql>>();
    while (in.hasRemaining()) {
      var text = (String) ValueCodec.read(in, SqlType.TEXT);
      var binds = new ArrayList<Bind>();
      for (int count = in.getInt(); binds.size() < count; ) {
        SqlType type = SqlType.valueOf((String) ValueCodec.read(in, SqlType.TEXT));
        binds.add(new Bind(binds.size(), type, null, in.get() != 0));
      }
      var batch = new ArrayList<BoundSql>();
      for (int count = in.getInt(); batch.size() < count; ) {
        var values = new ArrayList<@Nullable Object>();
        binds.forEach(bind -> values.add(readValue(in, bind.type())));
        batch.add(new BoundSql(text, binds, values));
      }
      batches.add(batch);
    }
    return batches;
  }

  private static void writeValue(DataOutputStream out, SqlType type, @Nullable Object value)
      throws IOException {
    if (value instanceof List<?> array) {
      out.writeInt(array.size());
      for (Object element : array) {
        ValueCodec.writeNullable(out, type, element);
      }
    } else {
      out.writeInt(NOT_AN_ARRAY);
      ValueCodec.writeNullable(out, type, value);
    }
  }

  private static @Nullable Object readValue(ByteBuffer in, SqlType type) {
    int length = in.getInt();
    if (length == NOT_AN_ARRAY) {
      return ValueCodec.readNullable(in, type);
    }
    var array = new ArrayList<@Nullable Object>();
    while (array.size() < length) {
      array.add(ValueCodec.readNullable(in, type));
    }
    return array;
  }
}
