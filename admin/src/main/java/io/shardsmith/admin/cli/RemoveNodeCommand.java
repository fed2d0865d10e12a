package io.shardsmith.admin.cli;

import io.shardsmith.admin.Change;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "remove-node",
    description = "Move a node's rows to the others, and take it out of the cluster.",
    footer = {"", "Example:", "  shardsmith remove-node node-3 --url jdbc:postgresql://db1/shop"})
final class RemoveNodeCommand extends MovingCommand {
  @Parameters(paramLabel = "NODE", arity = "0..1", description = "Its name, as status prints it.")
  @Nullable String node;

  @Override
  Change change() {
    return new Change.RemoveNode(required(node, "the name of the node to remove"));
  }
}
