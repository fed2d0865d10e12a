package io.shardsmith.admin.cli;

import io.shardsmith.admin.Change;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "unsalt",
    description = "Bring the rows of a salted key back to one node.",
    footer = {"", "Example:", "  shardsmith unsalt --table reaction --key 42"})
final class UnsaltCommand extends MovingCommand {
  @Mixin PointOptions key = new PointOptions();

  @Override
  Change change() {
    return new Change.Unsalt(key.point());
  }
}
