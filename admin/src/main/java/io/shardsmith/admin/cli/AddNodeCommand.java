package io.shardsmith.admin.cli;

import io.shardsmith.admin.Change;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "add-node",
    description = "Make a blank database a node, and move its share of the rows to it.",
    footer = {
      "",
      "Example:",
      "  shardsmith add-node jdbc:postgresql://db5/shop --url jdbc:postgresql://db1/shop"
    })
final class AddNodeCommand extends MovingCommand {
  @Parameters(
      paramLabel = "URL",
      arity = "0..1",
      description = "The new database, at the address that clients are to use.")
  @Nullable String url;

  @Option(
      names = "--direct-url",
      paramLabel = "JDBC_URL",
      order = 1,
      description = "An address for moves, if the other is a pooler's.")
  @Nullable String directUrl;

  @Option(
      names = "--weight",
      paramLabel = "NUMBER",
      order = 2,
      description =
          "Its share, where other nodes have 1. With 0 it gets only what is pinned to it.")
  double weight = 1;

  @Override
  Change change() {
    return new Change.AddNode(
        Login.checked(required(url, "the new node's URL")),
        directUrl == null ? null : Login.checked(directUrl),
        weight);
  }
}
