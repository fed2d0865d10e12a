package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.IndexBuild.Outcome;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.text.Figures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "build-index",
    description =
        "Add a model's new global indexes to live tables. Run it again to go on after a stop.",
    footer = {
      "",
      "Example:",
      "  export SHARDSMITH_URL=jdbc:postgresql://db1/shop SHARDSMITH_USER=shop",
      "  shardsmith build-index --model model.json --prepare   # then deploy",
      "  shardsmith build-index"
    })
final class BuildIndexCommand extends ClusterCommand {
  @Option(
      names = "--model",
      paramLabel = "FILE",
      order = 1,
      description =
          "The model.json that the build wrote under META-INF/shardsmith. Without it, unfinished indexes go on.")
  @Nullable Path model;

  @Option(
      names = "--prepare",
      order = 2,
      description = "Stop once clients with and without the index can run side by side.")
  boolean prepare;

  @Option(
      names = "--refuse-older-clients",
      order = 3,
      description = "Finish even if clients without the index are running. Their writes then fail.")
  boolean refuseOlderClients;

  @Mixin FindingText findings = new FindingText();

  @Override
  int run(Admin admin, Terminal terminal) {
    List<IndexBuild> builds =
        model == null
            ? admin.resumeIndexes(olderClients())
            : admin.buildIndexes(model, olderClients());
    var lines = new ArrayList<String>();
    for (IndexBuild build : builds) {
      lines.addAll(findings.lines(build.duplicates()));
      lines.addAll(describe(build).lines().toList());
    }
    List<IndexBuild> shown =
        builds.stream()
            .map(it ->
                new IndexBuild(
                    it.index(), it.outcome(), it.rowsRead(), findings.shown(it.duplicates())))
            .toList();
    terminal.result(
        Map.of("indexes", shown),
        builds.isEmpty() ? List.of("There is no index to build.") : lines);
    Set<Outcome> asAsked = EnumSet.of(Outcome.READY, Outcome.PREPARED);
    return builds.stream().map(IndexBuild::outcome).allMatch(asAsked::contains)
        ? Main.SUCCESS
        : Main.FAILURE;
  }

  private OlderClients olderClients() {
    if (prepare && refuseOlderClients) {
      throw new IllegalArgumentException("give --prepare or --refuse-older-clients, not both");
    }
    if (prepare) {
      return OlderClients.ALLOW;
    }
    return refuseOlderClients ? OlderClients.REFUSE : OlderClients.ALLOW_IF_RUNNING;
  }

  private static String describe(IndexBuild build) {
    int duplicates = build.duplicates().size();
    return build.index()
        + switch (build.outcome()) {
          case READY ->
              build.rowsRead() == 0
                  ? " is ready."
                  : " is ready, after " + Figures.number(build.rowsRead()) + " rows.";
          case PREPARED ->
              " is building. Deploy the version that has it, then run build-index again.";
          case OLDER_CLIENTS_RUNNING ->
              """
               is building, and clients whose model lacks it are running.
              Deploy the version that has it and run build-index again, or pass --refuse-older-clients.\
              """;
          case DUPLICATES ->
              " is not ready. Duplicate terms: %s%s.\nChange or delete the extra rows, then run this command again."
                  .formatted(
                      duplicates == IndexBuild.MOST_DUPLICATES ? "at least " : "",
                      Figures.number(duplicates));
        };
  }
}
