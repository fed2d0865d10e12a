package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Migrations;
import io.shardsmith.admin.SchemaVersions;
import io.shardsmith.admin.text.Figures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "migrate",
    description = "Run Flyway migrations on every node. Run it again to go on after a failure.",
    footer = {
      "",
      "Example:",
      "  export SHARDSMITH_URL=jdbc:postgresql://db1/shop SHARDSMITH_USER=shop",
      "  shardsmith migrate src/main/resources/db/migration --model model.json"
    })
final class MigrateCommand extends ClusterCommand {
  @Parameters(paramLabel = "FOLDER", description = "Holds files such as V2__add_tier.sql.")
  Path folder = Path.of("");

  @Option(
      names = "--model",
      paramLabel = "FILE",
      order = 1,
      description =
          "The model.json of the version to deploy. It is checked and stored, and its new tables and global indexes are readied.")
  @Nullable Path model;

  @Option(names = "--status", order = 2, description = "Only show each node's version.")
  boolean status;

  @Option(
      names = "--baseline",
      paramLabel = "VERSION",
      order = 3,
      description = "The version that nodes without a history have already; by default 0.")
  String baseline = "0";

  @Option(
      names = "--retry-failed",
      order = 4,
      description = "Run a migration again that failed with part of it done.")
  boolean retryFailed;

  @Override
  int run(Admin admin, Terminal terminal) {
    var migrations = new Migrations(folder, model, baseline.strip(), retryFailed);
    SchemaVersions versions = status ? admin.schemaVersions(migrations) : admin.migrate(migrations);
    var lines =
        new ArrayList<>(
            Text.table(
                List.of("NODE", "VERSION", "APPLIED", "PENDING"),
                versions.nodes().stream().map(MigrateCommand::cells).toList()));
    SchemaVersions.Failure failure = versions.failure();
    if (failure != null) {
      lines.add(
          "%s failed on %s: %s".formatted(failure.script(), failure.node(), failure.reason()));
      lines.add(
          failure.partial()
              ? "Part of it took effect. Undo that part there, or make it repeatable, and run migrate --retry-failed."
              : "None of it took effect there. Mend the cause, and run migrate again.");
    }
    for (String index : versions.building()) {
      lines.add(index + " is building. Deploy the version that has it, then run build-index.");
    }
    terminal.result(versions, lines);
    return versions.isCurrent() ? Main.SUCCESS : Main.FAILURE;
  }

  private static List<String> cells(SchemaVersions.OfNode node) {
    return List.of(
        node.node(),
        Objects.requireNonNullElse(node.version(), "-"),
        Figures.number(node.applied()),
        Figures.number(node.pending()));
  }
}
