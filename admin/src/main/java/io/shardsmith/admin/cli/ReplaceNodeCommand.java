package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Replacement;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replace-node",
    description = "Point the cluster at a node's promoted replica, restored copy or new address.",
    footer = {
      "",
      "Example:",
      "  shardsmith replace-node node-2 jdbc:postgresql://db2b/shop --url jdbc:postgresql://db1/shop"
    })
final class ReplaceNodeCommand extends ClusterCommand {
  @Parameters(index = "0", paramLabel = "NODE", description = "Its name, as status shows it.")
  String node = "";

  @Parameters(index = "1", paramLabel = "NEW_URL", description = "Where that node is now.")
  String url = "";

  @Option(
      names = "--direct-url",
      paramLabel = "JDBC_URL",
      order = 1,
      description = "The same database without a pooler, for moves.")
  @Nullable String directUrl;

  @Option(names = "--yes", order = 2, description = "Agree to the plan.")
  boolean yes;

  @Override
  int run(Admin admin, Terminal terminal) {
    String checked = Login.checked(url);
    String direct = directUrl == null ? null : Login.checked(directUrl);
    Replacement planned = admin.checkReplacement(node, checked);
    List<String> plan =
        List.of(
            "For " + planned.node() + ", this will:",
            "  send clients to %s in place of %s".formatted(planned.to(), planned.from()),
            "  refuse every other copy of it from now on, with any write that only that has");
    if (!terminal.agrees(plan, yes)) {
      return Main.FAILURE;
    }
    Replacement done = admin.replaceNode(node, checked, direct);
    String next =
        done.needsRepair() ? " It is an older copy, and is refused until verify --repair." : "";
    terminal.result(done, List.of(done.node() + " is now at " + done.to() + "." + next));
    return done.needsRepair() ? Main.FAILURE : Main.SUCCESS;
  }
}
