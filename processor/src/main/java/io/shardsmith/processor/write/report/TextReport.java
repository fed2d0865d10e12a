package io.shardsmith.processor.write.report;

import io.shardsmith.processor.model.Table;
import java.util.List;

/** The report as text. It has no totals and no columns, so one change shows in one place. */
final class TextReport {
  private final RoutingReport report;
  private final StringBuilder text = new StringBuilder();

  TextReport(RoutingReport report) {
    this.report = report;
  }

  String render() {
    line(0, "Routes of " + report.database());
    report.groups().forEach((root, tables) -> tables("Group " + root, tables));
    tables("Replicated", report.replicated());
    report.repositories().forEach(this::repository);
    labels("Scatters with no local index", report.methods(RouteSummary::unindexed));
    labels("Unchecked", report.methods(RouteSummary::unchecked));
    return text.toString();
  }

  private void tables(String heading, List<Table> tables) {
    heading(heading, tables);
    for (Table table : tables) {
      line(1, table.name());
      Wording.details(table).forEach(detail -> line(2, detail));
      table.globalIndexes().forEach(index -> line(2, Wording.globalIndex(index)));
    }
  }

  private void repository(String name, List<RoutingReport.Method> methods) {
    heading("Repository " + name, methods);
    for (RoutingReport.Method method : methods) {
      RouteSummary summary = method.summary();
      line(1, method.label());
      line(2, "route: " + summary.route() + (summary.unchecked() ? ", unchecked" : ""));
      line(2, "nodes: " + summary.nodes());
      Wording.indexes(summary).forEach(index -> line(2, "index: " + index));
      summary.merge().ifPresent(merge -> line(2, "merge: " + merge));
      summary.cache().ifPresent(cache -> line(2, "cache: " + cache));
    }
  }

  private void labels(String heading, List<RoutingReport.Method> methods) {
    heading(heading, methods);
    methods.forEach(method -> line(1, method.label()));
  }

  private void heading(String heading, List<?> content) {
    if (!content.isEmpty()) {
      line(0, "");
      line(0, heading);
    }
  }

  private void line(int depth, String line) {
    text.repeat("  ", depth).append(Wording.oneLine(line)).append('\n');
  }
}
