package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.text.Figures;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "retry-message",
    description = "Have a parked or failing message, or a saga's step, tried again now.",
    footer = {
      "",
      "Example:",
      "  shardsmith retry-message --all --url jdbc:postgresql://db1/shop --user shop"
    })
final class RetryCommand extends ClusterCommand {
  @Parameters(paramLabel = "ID", arity = "0..1", description = "Its id, as status shows it.")
  @Nullable String id;

  @Option(names = "--all", order = 1, description = "Every parked message.")
  boolean all;

  /** What it prints as JSON. */
  record Retried(long retried) {}

  static UUID parse(String id) {
    if (!id.strip().matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      throw new IllegalArgumentException("that is not a message's id; status lists them");
    }
    return UUID.fromString(id.strip());
  }

  @Override
  int run(Admin admin, Terminal terminal) {
    if (all == (id != null)) {
      throw new IllegalArgumentException("give either an id or --all");
    }
    long count = 1;
    if (id == null) {
      count = admin.retryParkedMessages();
    } else {
      admin.retryMessage(parse(id));
    }
    terminal.result(
        new Retried(count),
        List.of("A running client will try " + Figures.number(count) + " again."));
    return Main.SUCCESS;
  }
}
