package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Erasure;
import io.shardsmith.admin.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "erase",
    description = "Delete all rows of one key, with their index entries and pending messages.",
    footer = {
      "",
      "Example:",
      "  export SHARDSMITH_URL=jdbc:postgresql://db1/shop SHARDSMITH_USER=shop",
      "  shardsmith erase --table customer --key 42"
    })
final class EraseCommand extends ClusterCommand {
  @Mixin KeyOptions key = new KeyOptions();

  @Option(names = "--yes", order = 1, description = "Agree to the plan.")
  boolean yes;

  @Override
  int run(Admin admin, Terminal terminal) {
    Erasure plan = admin.planErasure(key.key());
    var lines = new ArrayList<>(Text.counts("TABLE", "ROWS", plan.rows()));
    lines.addAll(List.of("", "This will delete for good " + summary(plan)));
    if (!terminal.agrees(lines, yes)) {
      return Main.FAILURE;
    }
    Erasure done = admin.erase(key.key());
    terminal.result(done, List.of("Erased " + summary(done)));
    return Main.SUCCESS;
  }

  private static String summary(Erasure erasure) {
    long entries = sum(erasure.indexEntries());
    return "%s, %s index %s and %s."
        .formatted(
            Figures.count(sum(erasure.rows()), "row"),
            Figures.number(entries),
            entries == 1 ? "entry" : "entries",
            Figures.count(erasure.messages(), "pending message"));
  }

  private static long sum(Map<String, Long> counts) {
    return counts.values().stream().mapToLong(it -> it).sum();
  }
}
