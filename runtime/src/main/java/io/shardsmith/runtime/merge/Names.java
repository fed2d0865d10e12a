package io.shardsmith.runtime.merge;

import java.util.StringJoiner;
import java.util.function.IntFunction;

/** The names that merging gives columns. The processor writes the same ones. */
final class Names {
  private Names() {}

  static String column(int position) {
    return "_c" + position;
  }

  static String columns(int width) {
    return each(width, Names::column);
  }

  /** A list with an item for each position from 1 to {@code width}. */
  static String each(int width, IntFunction<String> item) {
    var list = new StringJoiner(", ");
    for (int position = 1; position <= width; position++) {
      list.add(item.apply(position));
    }
    return list.toString();
  }
}
