package io.shardsmith.runtime.load;

import static io.shardsmith.runtime.spi.schema.SqlType.BINARY;
import static io.shardsmith.runtime.spi.schema.SqlType.TEXT;

import io.shardsmith.runtime.value.ValueCodec;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one client has lately asked of the cluster. Its bytes are a stored format. */
public record LoadReport(Rates reads, Rates writes) {
  static final byte[] NO_VALUE = {};

  /**
   * Operations in a second: one for each key that a call names, or else for each node it visits.
   */
  public record Rates(Map<String, Double> byNode, List<KeyRate> byKey) {}

  /**
   * One of the busiest keys.
   *
   * @param token the first of the key's tokens
   * @param value its canonical bytes, without a sub-key; empty if they are not known
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record KeyRate(String group, long token, double perSecond, byte[] value) {}

  boolean isEmpty() {
    return reads.byNode().isEmpty() && writes.byNode().isEmpty();
  }

  byte[] encode() {
    return ValueCodec.toBytes(out -> {
      write(out, reads);
      write(out, writes);
    });
  }

  static LoadReport decode(byte[] bytes) {
    var in = ByteBuffer.wrap(bytes);
    return new LoadReport(read(in), read(in));
  }

  private static void write(DataOutputStream out, Rates rates) throws IOException {
    out.writeInt(rates.byNode().size());
    for (var node : rates.byNode().entrySet()) {
      ValueCodec.write(out, TEXT, node.getKey());
      out.writeDouble(node.getValue());
    }
    out.writeInt(rates.byKey().size());
    for (KeyRate key : rates.byKey()) {
      ValueCodec.write(out, TEXT, key.group());
      out.writeLong(key.token());
      out.writeDouble(key.perSecond());
      ValueCodec.write(out, BINARY, key.value());
    }
  }

  private static Rates read(ByteBuffer in) {
    var nodes = new HashMap<String, Double>();
    for (int left = in.getInt(); left > 0; left--) {
      nodes.put((String) ValueCodec.read(in, TEXT), in.getDouble());
    }
    var keys = new ArrayList<KeyRate>();
    for (int left = in.getInt(); left > 0; left--) {
      var group = (String) ValueCodec.read(in, TEXT);
      keys.add(
          new KeyRate(group, in.getLong(), in.getDouble(), (byte[]) ValueCodec.read(in, BINARY)));
    }
    return new Rates(nodes, keys);
  }
}
