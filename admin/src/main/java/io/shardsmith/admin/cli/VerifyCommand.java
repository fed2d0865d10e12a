package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Finding;
import io.shardsmith.admin.Repair;
import io.shardsmith.admin.Verification;
import io.shardsmith.admin.text.Figures;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Check every row, index entry and replicated copy, while applications run.",
    footer = {
      "",
      "Example:",
      "  shardsmith verify --url jdbc:postgresql://db1/shop --user shop --repair"
    })
final class VerifyCommand extends ClusterCommand {
  @Option(
      names = "--repair",
      order = 1,
      description = "Show what would be mended, ask, and mend it.")
  boolean repair;

  @Option(names = "--yes", order = 2, description = "Agree to the repair.")
  boolean yes;

  @Mixin FindingText findings = new FindingText();

  /** What {@code --repair} prints as JSON. */
  record Repaired(Verification found, List<String> obstacles, Verification remaining) {}

  @Override
  int run(Admin admin, Terminal terminal) {
    Verification found = admin.verify();
    List<String> lines = describe(found);
    if (!repair || found.isClean()) {
      terminal.result(
          repair ? repaired(found, new Repair(List.of(), found)) : findings.shown(found), lines);
      return found.isClean() ? Main.SUCCESS : Main.FAILURE;
    }
    lines.addAll(List.of("", "The repair will:"));
    found.counts().keySet().forEach(kind -> lines.add("  " + remedy(kind)));
    if (!terminal.agrees(lines, yes)) {
      return Main.FAILURE;
    }
    Repair result = admin.repair();
    Verification remaining = result.remaining();
    var outcome = new ArrayList<>(List.of("", "After the repair:"));
    result.obstacles().forEach(obstacle -> outcome.add("could not mend " + obstacle));
    outcome.addAll(describe(remaining));
    terminal.result(repaired(found, result), outcome);
    return remaining.isClean() ? Main.SUCCESS : Main.FAILURE;
  }

  private Repaired repaired(Verification found, Repair repair) {
    return new Repaired(
        findings.shown(found), repair.obstacles(), findings.shown(repair.remaining()));
  }

  private List<String> describe(Verification result) {
    List<String> lines = findings.lines(result.findings());
    result
        .skipped()
        .forEach(index -> lines.add("Index " + index + " is not ready, and was not checked."));
    lines.add(
        "Checked %s rows and %s index entries: %s"
            .formatted(
                Figures.number(result.rowsChecked()),
                Figures.number(result.entriesChecked()),
                result.isClean() ? "nothing is wrong." : "found"));
    result
        .counts()
        .forEach((kind, count) -> {
          String cut =
              count > Verification.MOST_LISTED
                  ? " (" + Verification.MOST_LISTED + " are listed)"
                  : "";
          lines.add("  " + Text.words(kind) + ": " + Figures.number(count) + cut);
        });
    return lines;
  }

  private static String remedy(Finding.Kind kind) {
    return switch (kind) {
      case MISPLACED_ROW ->
          "move misplaced rows to their nodes, unless a different row has the key there";
      case WRONG_TOKEN -> "correct the wrong tokens";
      case MISSING_ENTRY -> "add the missing entries";
      case WRONG_ENTRY -> "send the rows of wrong entries to their eventual indexes again";
      case STALE_ENTRY -> "delete the stale entries";
      case DUPLICATE_TERM -> "leave rows that share a unique term: only you can say which is right";
      case MISSING_LOCAL_INDEX -> "create the missing local indexes";
      case DIFFERENT_COPY -> "insert, overwrite and delete replicated rows to match the catalog's";
      case STUCK_COPY -> "replace the stuck copy with the catalog's, while replicated writes wait";
      case RESTORED_NODE ->
          "call off unfinished moves, put restored nodes back in service, and mend all else it finds";
      case OUTDATED_RANGE -> "delete the old copies of rows that other nodes own";
      case MISSING_RANGE -> "serve the missing ranges without their lost rows";
      case LOST_ROW -> "delete the entries of lost rows, so keep this list";
    };
  }
}
