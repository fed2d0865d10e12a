package io.shardsmith.admin.cli;

import io.shardsmith.admin.Analysis;
import io.shardsmith.admin.AnalysisOptions;
import io.shardsmith.admin.KeyCandidate;
import io.shardsmith.admin.TableAnalysis;
import io.shardsmith.admin.access.NewFile;
import io.shardsmith.admin.analyze.CandidateTable;
import io.shardsmith.admin.analyze.RecordSource;
import io.shardsmith.admin.text.Figures;
import io.shardsmith.admin.text.TypedNumber;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "analyze",
    description = "Rank the possible shard keys of an unsharded database. It only reads.",
    footer = {
      "",
      "Example:",
      "  export SHARDSMITH_URL=jdbc:postgresql://db1/shop SHARDSMITH_USER=shop",
      "  shardsmith analyze --nodes 8 --html keys.html --records Shop.java"
    })
final class AnalyzeCommand extends BaseCommand {
  @Mixin Login login = new Login();

  @Option(
      names = "--nodes",
      paramLabel = "N",
      order = 1,
      description = "Work out the skew for this many; by default ${DEFAULT-VALUE}.")
  int nodes = AnalysisOptions.DEFAULTS.nodes();

  @Option(
      names = "--sample",
      paramLabel = "ROWS",
      order = 2,
      description = "The most rows to keep of a table; by default ${DEFAULT-VALUE}.")
  String sample = Figures.number(AnalysisOptions.DEFAULTS.sampleRows());

  @Option(
      names = "--key",
      paramLabel = "TABLE.COLUMN",
      order = 3,
      description = "Build the suggestion around this key, and not the best.")
  @Nullable String key;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      order = 4,
      description = "Write a page with charts.")
  @Nullable Path html;

  @Option(
      names = "--records",
      paramLabel = "NAME.java",
      order = 5,
      description = "Write the suggestion as annotated records.")
  @Nullable Path records;

  @Option(
      names = "--package",
      paramLabel = "NAME",
      order = 6,
      description = "The records' package; by default ${DEFAULT-VALUE}.")
  String recordsPackage = "com.example";

  @Option(names = "--show-values", order = 7, description = "Show the most common values.")
  boolean showValues;

  /** What it prints as JSON. */
  record Result(int nodes, List<TableAnalysis> tables) {}

  @Override
  int run(Terminal terminal) {
    long sampleRows = Flags.read("--sample", sample, TypedNumber::rows);
    var options =
        new AnalysisOptions(nodes, Math.clamp(sampleRows, 0, Integer.MAX_VALUE), showValues, key);
    List<Path> files = Stream.of(html, records).filter(Objects::nonNull).toList();
    files.forEach(NewFile::requireFree);
    if (records != null) {
      RecordSource.checkName(className(records));
    }
    Analysis analysis = Analysis.of(login.config(), options, terminal.progressBar());
    if (html != null) {
      NewFile.text(html, analysis.html());
    }
    if (records != null) {
      NewFile.text(records, analysis.records(className(records)));
    }
    List<String> lines = describe(analysis.tables());
    files.forEach(file -> lines.add("Wrote " + file));
    terminal.result(new Result(nodes, analysis.tables()), lines);
    return Main.SUCCESS;
  }

  private String className(Path file) {
    String name = String.valueOf(file.getFileName());
    if (!name.matches("[^.]+\\.java")) {
      throw new IllegalArgumentException("--records names a Java file, such as Shop.java");
    }
    return recordsPackage + "." + name.replace(".java", "");
  }

  private List<String> describe(List<TableAnalysis> tables) {
    var lines =
        new ArrayList<>(
            Text.table(
                List.of("TABLE", "ROWS", "SIZE", "SUGGESTION"),
                tables.stream()
                    .map(it ->
                        List.of(
                            it.name(),
                            Text.rows(it.size()),
                            Figures.bytes(it.size().bytes()),
                            it.advice()))
                    .toList()));
    for (TableAnalysis table : tables) {
      if (table.group() != null) {
        lines.addAll(List.of("", table.name() + ", from " + Figures.count(table.sampled(), "row")));
        lines.addAll(keysOf(table));
      } else if (!table.notes().isEmpty()) {
        lines.addAll(List.of("", table.name()));
      }
      table.notes().forEach(note -> lines.add("  note: " + note));
    }
    lines.add("");
    lines.add(
        "Skew is the fullest of "
            + nodes
            + " nodes over the mean. Choose a key that most queries name.");
    return lines;
  }

  private static List<String> keysOf(TableAnalysis table) {
    var lines =
        new ArrayList<>(
            Text.table(
                CandidateTable.HEADINGS.stream().map(it -> it.toUpperCase(Locale.ROOT)).toList(),
                table.candidates().stream().map(CandidateTable::cellsOf).toList()));
    for (KeyCandidate candidate : table.candidates()) {
      if (!candidate.warnings().isEmpty()) {
        lines.add(
            "  warning: " + candidate.title() + ": " + String.join("; ", candidate.warnings()));
      }
      List<String> values = CandidateTable.valuesOf(candidate);
      if (!values.isEmpty()) {
        lines.add("  values: " + candidate.title() + ": " + String.join(", ", values));
      }
    }
    return lines;
  }
}
