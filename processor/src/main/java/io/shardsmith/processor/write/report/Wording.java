package io.shardsmith.processor.write.report;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.plan.method.MethodPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The phrases that both forms of the report use. */
final class Wording {
  static final String UNINDEXED = "no local index to use, so each node reads a whole table";

  private Wording() {}

  static String list(List<Column> columns) {
    return columns.stream().map(Column::name).collect(joining(", ", "(", ")"));
  }

  static String signature(MethodPlan method) {
    return method.parameters().stream()
        .map(parameter -> parameter.type().display() + " " + parameter.name())
        .collect(joining(", ", method.name() + "(", ")"));
  }

  static String globalIndex(GlobalIndex index) {
    String covers =
        index
            .eventual()
            .filter(it -> !it.covers().isEmpty())
            .map(it -> ", covering " + String.join(", ", it.covers()))
            .orElse("");
    return (index.isEventual() ? "eventual " : index.unique() ? "unique " : "")
        + "global index "
        + index.name()
        + " "
        + list(index.term())
        + covers;
  }

  /** A table's keys and its local indexes, one a line. */
  static List<String> details(Table table) {
    List<String> lines = new ArrayList<>();
    if (table.isSharded()) {
      String placement = table.ranged().isPresent() ? ", placed by range" : "";
      lines.add("shard key " + list(table.mainKey()) + placement);
    }
    if (table.isSaltable()) {
      lines.add("saltable, with a sub-key from " + list(table.subKey()));
    }
    lines.add("primary key " + list(table.primaryKey()));
    table.routedId().ifPresent(id -> lines.add("routed id " + id.name()));
    table.localIndexes().forEach(index -> lines.add(localIndex(index)));
    table
        .foreignKeys()
        .forEach(key -> lines.add("foreign key " + list(key.columns()) + " to " + key.target()));
    return lines;
  }

  static List<String> indexes(RouteSummary summary) {
    return summary.unindexed()
        ? Stream.concat(Stream.of(UNINDEXED), summary.indexes().stream()).toList()
        : summary.indexes();
  }

  /** The text on one line, whatever line breaks its author used. */
  static String oneLine(String text) {
    return text.replaceAll("\\s+", " ");
  }

  private static String localIndex(LocalIndex index) {
    return (index.unique() ? "unique " : "")
        + "local index "
        + index.name()
        + index.parts().stream()
            .map(part -> part.column().name() + (part.descending() ? " desc" : ""))
            .collect(joining(", ", " (", ")"))
        + index.where().map(condition -> " where " + oneLine(condition)).orElse("");
  }
}
