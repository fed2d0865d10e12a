package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "detach",
    description =
        "Make the last node a plain database, without Shardsmith's tables, triggers and columns.",
    footer = {"", "Example:", "  shardsmith detach --url jdbc:postgresql://db1/shop --user shop"})
final class DetachCommand extends ClusterCommand {
  @Option(names = "--yes", order = 1, description = "Agree to the plan.")
  boolean yes;

  @Override
  int run(Admin admin, Terminal terminal) {
    var plan = new ArrayList<>(List.of("Stop every client of Shardsmith first. This will:"));
    admin.detachPlan().forEach(step -> plan.add("  " + step));
    if (!terminal.agrees(plan, yes)) {
      return Main.FAILURE;
    }
    admin.detach();
    terminal.result(Map.of("detached", true), List.of("It is a plain database now."));
    return Main.SUCCESS;
  }
}
