package io.shardsmith.runtime.spi.result;

import io.shardsmith.runtime.spi.query.InList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes keys of stored values: equal by content, and out of their caller's reach. */
final class ValueKey {
  private ValueKey() {}

  static List<@Nullable Object> of(@Nullable Object[] values) {
    List<@Nullable Object> key = new ArrayList<>(values.length);
    for (Object value : values) {
      key.add(
          switch (value) {
            case byte[] bytes -> ByteBuffer.wrap(bytes.clone());
            case Object[] row -> of(row);
            case InList list -> of(list.elements().toArray());
            case null, default -> value;
          });
    }
    return key;
  }
}
