package io.shardsmith.admin.cli;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.Planner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "rebalance",
    description = "Move rows until every node has its share.",
    footer = {
      "",
      "Example:",
      "  shardsmith rebalance --weight node-3=2 --dry-run --url jdbc:postgresql://db1/shop"
    })
final class RebalanceCommand extends MovingCommand {
  private static final Pattern WEIGHT = Pattern.compile("(.+)=\\s*(\\d*\\.?\\d+)\\s*");

  @Option(
      names = "--planner",
      paramLabel = "NAME[:N]",
      order = 1,
      description =
          "least-movement, fixed-shards:480, ring:256, rendezvous:4096 or jump:4096. The cluster keeps it.")
  @Nullable String planner;

  @Option(
      names = "--weight",
      paramLabel = "NODE=NUMBER",
      order = 2,
      description =
          "A node's share, where others have 1. The cluster keeps it. Repeat it for more.")
  List<String> weights = new ArrayList<>();

  @Override
  Change change() {
    var byNode = new HashMap<String, Double>();
    for (String typed : weights) {
      Matcher weight = WEIGHT.matcher(typed);
      if (!weight.matches()
          || byNode.put(weight.group(1), Double.valueOf(weight.group(2))) != null) {
        throw new IllegalArgumentException("write --weight as node-3=1.5, once for each node");
      }
    }
    return new Change.Rebalance(planner == null ? null : Planner.parse(planner), byNode);
  }
}
