package io.shardsmith.admin.cli;

import io.shardsmith.admin.Plan;
import io.shardsmith.admin.Status.Size;
import io.shardsmith.admin.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A plan as people read it. The ranges themselves can number thousands, and are in the JSON. */
final class PlanText {
  private PlanText() {}

  static List<String> of(Plan plan) {
    if (plan.isEmpty()) {
      return List.of("There is nothing to change.");
    }
    var lines = new ArrayList<>(plan.steps());
    if (plan.moves().isEmpty()) {
      lines.add("No row moves.");
      return lines;
    }
    for (List<String> table : List.of(moves(plan), nodes(plan))) {
      if (table.size() > 1) {
        lines.add("");
        lines.addAll(table);
      }
    }
    lines.add("");
    lines.add(total(plan));
    return plan.steps().isEmpty() ? lines.subList(1, lines.size()) : lines;
  }

  private static List<String> moves(Plan plan) {
    return Text.table(
        List.of("GROUP", "FROM", "TO", "RANGES", "ROWS", "DATA"),
        plan.moves().stream()
            .map(move ->
                List.of(
                    move.group(),
                    move.from(),
                    move.to(),
                    Figures.number(move.ranges().size()),
                    Text.rows(move.size()),
                    Figures.bytes(move.size().bytes())))
            .toList());
  }

  private static List<String> nodes(Plan plan) {
    return Text.table(
        List.of("NODE", "ROWS NOW", "ROWS AFTER", "DATA NOW", "DATA AFTER"),
        plan.nodes().stream()
            .map(node ->
                List.of(
                    node.node(),
                    Text.rows(node.before()),
                    Text.rows(node.after()),
                    Figures.bytes(node.before().bytes()),
                    Figures.bytes(node.after().bytes())))
            .toList());
  }

  private static String total(Plan plan) {
    Size moved = plan.moved();
    long all = plan.nodes().stream().mapToLong(node -> node.before().rows()).sum();
    String share =
        all == 0
            ? ""
            : String.format(Locale.ROOT, " (%.1f%%)", 100.0 * (double) moved.rows() / all);
    return "Rows to move: %s%s, with %s of data."
        .formatted(Text.rows(moved), share, Figures.bytes(moved.bytes()));
  }
}
