package io.shardsmith.admin.cli;

import io.shardsmith.admin.Change;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "merge",
    description =
        "Join a key's range to the one before it. Without a key, join all neighbours that share a node.",
    footer = {"", "Example:", "  shardsmith merge --table address --key 50000"})
final class MergeCommand extends MovingCommand {
  @Mixin PointOptions at = new PointOptions();

  @Override
  Change change() {
    return at.isGiven() ? new Change.Merge(at.point()) : new Change.MergeAll(at.table);
  }
}
