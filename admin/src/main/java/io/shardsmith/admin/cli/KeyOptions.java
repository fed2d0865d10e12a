package io.shardsmith.admin.cli;

import io.shardsmith.admin.TenantKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name one value of a shard key. */
final class KeyOptions {
  @Option(
      names = "--table",
      paramLabel = "TABLE",
      order = -2,
      description = "Any table of the key's group. Needed where there are several groups.")
  @Nullable String table;

  @Option(
      names = "--key",
      paramLabel = "VALUE",
      required = true,
      order = -1,
      description = "The shard key. Repeat it for each part of a composite key, in order.")
  List<String> parts = new ArrayList<>();

  TenantKey key() {
    // Java puts this character in place of each byte that the locale's encoding lacks.
    if (parts.stream().anyMatch(part -> part.contains("\uFFFD"))) {
      throw new IllegalArgumentException(
          "--key has characters that this locale cannot pass on; set LC_ALL=C.UTF-8");
    }
    return new TenantKey(table, parts);
  }
}
