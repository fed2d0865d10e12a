package io.shardsmith.admin.cli;

import io.shardsmith.admin.Change;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "unpin",
    description = "Return a pinned key to the range around it.",
    footer = {"", "Example:", "  shardsmith unpin --table customer --key 42"})
final class UnpinCommand extends MovingCommand {
  @Mixin PointOptions key = new PointOptions();

  @Override
  Change change() {
    return new Change.Unpin(key.point());
  }
}
