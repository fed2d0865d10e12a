package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Status.IndexStatus;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "drop-index",
    description = "Remove a global index and its entries.",
    footer = {
      "",
      "Example:",
      "  export SHARDSMITH_URL=jdbc:postgresql://db1/shop SHARDSMITH_USER=shop",
      "  shardsmith drop-index customer_by_email --prepare   # then deploy",
      "  shardsmith drop-index customer_by_email"
    })
final class DropIndexCommand extends ClusterCommand {
  @Parameters(paramLabel = "INDEX", description = "Its name, as status shows it.")
  String name = "";

  @Option(
      names = "--prepare",
      order = 1,
      description =
          "Only take it back to building, so that clients with and without it can run side by side.")
  boolean prepare;

  @Option(names = "--yes", order = 2, description = "Agree to the plan.")
  boolean yes;

  /** What it prints as JSON. */
  record Dropped(String index, String state) {}

  @Override
  int run(Admin admin, Terminal terminal) {
    IndexStatus index = admin.indexStatus(name);
    if (!terminal.agrees(plan(index), yes)) {
      return Main.FAILURE;
    }
    if (prepare) {
      admin.retireIndex(name);
      String next = " is building. Deploy the version that lacks it, then run drop-index again.";
      terminal.result(new Dropped(index.name(), "building"), List.of(index.name() + next));
    } else {
      admin.dropIndex(name);
      terminal.result(new Dropped(index.name(), "dropped"), List.of(index.name() + " is dropped."));
    }
    return Main.SUCCESS;
  }

  private List<String> plan(IndexStatus index) {
    var plan = new ArrayList<String>();
    plan.add("For global index %s on %s, this will:".formatted(index.name(), index.table()));
    plan.add("  make its lookups ask every node, and let clients that lack it write");
    if (index.unique()) {
      plan.add("  stop promising that its terms are unique");
    }
    if (!prepare) {
      plan.add("  delete its %s entries and its local index".formatted(Text.rows(index.size())));
      plan.add("  keep clients whose model has it from starting");
    }
    return plan;
  }
}
