package io.shardsmith.admin.cli;

import io.shardsmith.admin.Change;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "salt",
    description = "Spread the rows of one hot key of a @Saltable entity over several nodes.",
    footer = {"", "Example:", "  shardsmith salt --table reaction --key 42"})
final class SaltCommand extends MovingCommand {
  @Mixin PointOptions key = new PointOptions();

  @Option(
      names = "--to",
      paramLabel = "NODE",
      split = ",",
      order = 1,
      description = "The nodes to use. By default, all whose weight is above 0.")
  List<String> nodes = new ArrayList<>();

  @Override
  Change change() {
    return new Change.Salt(key.point(), nodes);
  }
}
