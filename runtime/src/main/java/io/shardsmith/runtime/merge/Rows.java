package io.shardsmith.runtime.merge;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A merged result that is read one row at a time.
 *
 * @param release gives back the connections that it holds
 */
public record Rows<T extends @Nullable Object>(Iterator<T> iterator, Runnable release) {
  static <T extends @Nullable Object> Rows<T> of(List<T> rows) {
    return new Rows<>(rows.iterator(), () -> {});
  }
}
