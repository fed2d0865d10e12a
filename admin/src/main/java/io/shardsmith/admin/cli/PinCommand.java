package io.shardsmith.admin.cli;

import io.shardsmith.admin.Change;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "pin",
    description = "Move one key's rows to a node, and keep them there.",
    footer = {"", "Example:", "  shardsmith pin --table customer --key 42 --to node-4"})
final class PinCommand extends MovingCommand {
  @Mixin PointOptions key = new PointOptions();

  @Option(names = "--to", paramLabel = "NODE", order = 1, description = "The node for the key.")
  @Nullable String to;

  @Option(
      names = "--alone",
      order = 2,
      description = "Give that node the weight 0, and move off it all that is not pinned.")
  boolean alone;

  @Override
  Change change() {
    return new Change.Pin(key.point(), required(to, "the key's node with --to"), alone);
  }
}
