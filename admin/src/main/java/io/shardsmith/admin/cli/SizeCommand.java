package io.shardsmith.admin.cli;

import static io.shardsmith.admin.text.Figures.bytes;
import static io.shardsmith.admin.text.Figures.count;

import io.shardsmith.admin.Sizing;
import io.shardsmith.admin.Sizing.LargestKey;
import io.shardsmith.admin.text.Figures;
import io.shardsmith.admin.text.TypedNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.OverwrittenOptionException;

@Command(
    name = "size",
    description = "Work out how many nodes some data needs. It needs no database.",
    footer = {
      "",
      "Example:",
      "  shardsmith size --rows 500M --row-size 10KB --node-size 500GB --fill 70"
    })
final class SizeCommand extends BaseCommand {
  @Option(
      names = "--rows",
      paramLabel = "COUNT",
      required = true,
      parameterConsumer = Words.class,
      order = 1,
      description = "Such as 500M or 500,000,000.")
  @Nullable String rows;

  @Option(
      names = "--row-size",
      paramLabel = "SIZE",
      required = true,
      parameterConsumer = Words.class,
      order = 2,
      description = "The mean, with indexes. Units are binary: 1KB is 1,024 bytes.")
  @Nullable String rowSize;

  @Option(
      names = "--node-size",
      paramLabel = "SIZE",
      required = true,
      parameterConsumer = Words.class,
      order = 3,
      description = "What one node can store.")
  @Nullable String nodeSize;

  @Option(
      names = "--fill",
      paramLabel = "PERCENT",
      required = true,
      parameterConsumer = Words.class,
      order = 4,
      description = "How full a node may be.")
  @Nullable String fill;

  @Option(
      names = "--largest-key",
      paramLabel = "PERCENT",
      parameterConsumer = Words.class,
      order = 5,
      description = "The share of the data that the largest key has.")
  @Nullable String largestKey;

  /** Takes every word up to the next flag, so that {@code 10 kb} needs no quotes. */
  static final class Words implements IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete") // The signature is picocli's.
    public void consumeParameters(Stack<String> rest, ArgSpec flag, CommandSpec command) {
      if (flag.getValue() != null) {
        throw new OverwrittenOptionException(
            command.commandLine(), flag, ((OptionSpec) flag).longestName() + " is given twice");
      }
      var words = new StringJoiner(" ");
      while (!rest.isEmpty() && !rest.peek().matches("(?s)-[^\\d.].*")) {
        words.add(rest.pop());
      }
      flag.setValue(words.toString());
    }
  }

  @Override
  int run(Terminal terminal) {
    Sizing sizing =
        Sizing.of(
            Flags.read("--rows", rows, TypedNumber::rows),
            Flags.read("--row-size", rowSize, TypedNumber::bytes),
            Flags.read("--node-size", nodeSize, TypedNumber::bytes),
            Flags.read("--fill", fill, TypedNumber::percent));
    if (largestKey != null) {
      sizing = sizing.withLargestKey(Flags.read("--largest-key", largestKey, TypedNumber::percent));
    }
    terminal.result(sizing, describe(sizing));
    return Main.SUCCESS;
  }

  private static List<String> describe(Sizing sizing) {
    var lines = new ArrayList<String>();
    lines.add("Total        " + bytes(sizing.totalBytes()));
    lines.add(
        "Needs        %s, with %s each of the %s that one may hold"
            .formatted(
                count(sizing.nodes(), "node"),
                bytes(sizing.bytesPerNode()),
                bytes(sizing.usableBytes())));
    lines.add(
        "A query      1 request with the key, %s without it"
            .formatted(count(sizing.requestsWithoutKey(), "request")));
    LargestKey key = sizing.largestKey();
    if (key != null) {
      lines.add(
          "Largest key  %s on one node, %s times a node"
              .formatted(bytes(key.bytes()), Figures.ratio(key.timesNode())));
    }
    if (sizing.nodes() == 1) {
      lines.addAll(List.of("", "One node is enough. Size is no reason to shard."));
    } else if (key != null) {
      lines.addAll(List.of("", verdict(key)));
    }
    return lines;
  }

  private static String verdict(LargestKey key) {
    String beside = "With its share of the other keys, its node has " + bytes(key.bytesOnItsNode());
    return switch (key.fit()) {
      case ANY_NODE -> "The largest key fits. " + beside + ".";
      case OWN_NODE ->
          "A node can hold the largest key. " + beside + ": pin it, and move others away.";
      case OVERFULL_NODE ->
          "No number of nodes can hold the largest key within the fill, though it fits a whole node.";
      case NO_NODE ->
          "No number of nodes can hold the largest key. Choose a finer key, or larger nodes.";
    };
  }
}
