package io.shardsmith.admin.cli;

import io.shardsmith.admin.Point;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a shard key, by its value or by its token. */
final class PointOptions {
  @Option(
      names = "--table",
      paramLabel = "TABLE",
      order = -3,
      description = "Any table of the group. Needed where there are several groups.")
  @Nullable String table;

  @Option(
      names = "--key",
      paramLabel = "VALUE",
      order = -2,
      description = "The shard key. Repeat it for each part of a composite key, in order.")
  List<String> parts = new ArrayList<>();

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      order = -1,
      description = "In place of the key, its token as status prints it.")
  @Nullable String token;

  boolean isGiven() {
    return token != null || !parts.isEmpty();
  }

  Point point() {
    if (parts.isEmpty() == (token == null)) {
      throw new IllegalArgumentException("give either --key or --token");
    }
    if (token == null) {
      var typed = new KeyOptions();
      typed.table = table;
      typed.parts = parts;
      return Point.of(typed.key());
    }
    try {
      // The JSON has a token in quotes.
      return Point.ofToken(table, Long.parseLong(token.strip().replace("\"", "")));
    } catch (NumberFormatException _) {
      throw new IllegalArgumentException("a token is a whole number of 64 bits, with its sign");
    }
  }
}
