package io.shardsmith.admin.cli;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.text.TypedNumber;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that limit how fast rows are moved. */
final class ThrottleOptions {
  @Option(
      names = "--rows-per-second",
      paramLabel = "COUNT",
      order = 6,
      description = "Copy and delete no more rows than this, such as 5000.")
  @Nullable String rows;

  @Option(
      names = "--bytes-per-second",
      paramLabel = "SIZE",
      order = 6,
      description = "Copy no more data than this, such as 20MB.")
  @Nullable String bytes;

  Throttle throttle() {
    return new Throttle(
        rows == null ? Long.MAX_VALUE : Flags.read("--rows-per-second", rows, TypedNumber::rows),
        bytes == null
            ? Long.MAX_VALUE
            : Flags.read("--bytes-per-second", bytes, TypedNumber::bytes));
  }
}
