package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.OutboxStatus;
import java.util.List;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "drop-message",
    description = "Give up on a parked message, so that those behind it are delivered.",
    footer = {
      "",
      "Example:",
      "  export SHARDSMITH_URL=jdbc:postgresql://db1/shop SHARDSMITH_USER=shop",
      "  shardsmith drop-message 0b0e9d1c-6f0a-4c57-9d55-3a1f6c2e8b74"
    })
final class DropMessageCommand extends ClusterCommand {
  @Parameters(paramLabel = "ID", description = "Its id, as status shows it.")
  String id = "";

  @Option(names = "--yes", order = 1, description = "Agree to the plan.")
  boolean yes;

  /** What it prints as JSON. */
  record Dropped(UUID dropped) {}

  @Override
  int run(Admin admin, Terminal terminal) {
    OutboxStatus.Failure message = admin.parkedMessage(RetryCommand.parse(id));
    List<String> plan =
        List.of(
            "For %s %s on %s, this will:".formatted(message.kind(), message.id(), message.node()),
            "  delete its content, so that it is never applied",
            "  leave what its sender's transaction wrote");
    if (!terminal.agrees(plan, yes)) {
      return Main.FAILURE;
    }
    admin.dropMessage(message.id());
    terminal.result(new Dropped(message.id()), List.of(message.id() + " is dropped."));
    return Main.SUCCESS;
  }
}
