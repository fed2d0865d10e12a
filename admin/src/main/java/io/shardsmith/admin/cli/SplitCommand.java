package io.shardsmith.admin.cli;

import io.shardsmith.admin.Change;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "split",
    description = "Split a range at a key or at its measured median, and move the upper part.",
    footer = {
      "",
      "Example:",
      "  shardsmith split --table address --key 50000 --to node-4",
      "  shardsmith split --table address --median-of node-2 --to node-4"
    })
final class SplitCommand extends MovingCommand {
  @Mixin PointOptions at = new PointOptions();

  @Option(
      names = "--median-of",
      paramLabel = "NODE",
      order = 1,
      description = "In place of a key, halve this node's largest range.")
  @Nullable String medianOf;

  @Option(
      names = "--to",
      paramLabel = "NODE",
      order = 2,
      description = "The node for the upper part. Without it, both parts stay.")
  @Nullable String to;

  @Override
  Change change() {
    if (at.isGiven() == (medianOf != null)) {
      throw new IllegalArgumentException("give one of --key, --token and --median-of");
    }
    return medianOf == null
        ? new Change.Split(at.point(), to)
        : new Change.SplitAtMedian(at.table, medianOf, to);
  }
}
