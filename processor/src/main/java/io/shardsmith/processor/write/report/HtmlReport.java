package io.shardsmith.processor.write.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.shardsmith.processor.model.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The report as one page, which loads nothing and runs nothing. */
final class HtmlReport {
  private static final String STYLE = resource("report.css");

  private final RoutingReport report;
  private final StringBuilder page = new StringBuilder();

  HtmlReport(RoutingReport report) {
    this.report = report;
  }

  String render() {
    String title = "Routes of " + report.database();
    markup("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n");
    markup("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    element("title", title);
    markup("<style>\n" + STYLE + "</style>\n");
    element("h1", title);
    totals();
    element("h2", "Where rows live");
    report
        .groups()
        .forEach((root, tables) -> group("Group " + root, "equal key, same node", tables));
    if (!report.replicated().isEmpty()) {
      group("Replicated", "whole on every node", report.replicated());
    }
    labels("Scatters with no local index", report.methods(RouteSummary::unindexed));
    labels("Unchecked methods", report.methods(RouteSummary::unchecked));
    report.repositories().forEach(this::repository);
    return page.append("</html>\n").toString();
  }

  private void totals() {
    Map<String, Integer> byKind = new TreeMap<>();
    report
        .methods(_ -> true)
        .forEach(method -> byKind.merge(method.summary().kind(), 1, Integer::sum));
    markup("<p>Methods by route:\n");
    byKind.forEach((kind, count) -> element("span", "route " + kind, count + " " + kind));
    markup("</p>\n");
  }

  /**
   * A frame with a card for each table. Global indexes stand outside it, as they are sharded apart.
   */
  private void group(String name, String caption, List<Table> tables) {
    markup("<section class=\"group\">\n<header>");
    element("h3", name);
    element("span", caption);
    markup("</header>\n");
    for (Table table : tables) {
      markup("<div class=\"slot\"><div class=\"card\">");
      element("h4", table.name());
      Wording.details(table).forEach(detail -> element("div", detail));
      markup("</div></div>\n<div class=\"indexes\">");
      table.globalIndexes().forEach(index -> element("div", "global", Wording.globalIndex(index)));
      markup("</div>\n");
    }
    markup("</section>\n");
  }

  private void labels(String heading, List<RoutingReport.Method> methods) {
    if (!methods.isEmpty()) {
      element("h2", heading);
      markup("<ul>\n");
      methods.forEach(method -> element("li", method.label()));
      markup("</ul>\n");
    }
  }

  private void repository(String name, List<RoutingReport.Method> methods) {
    element("h2", name);
    markup("<table>\n<tr>");
    Stream.of("Method", "Route", "Nodes", "Index", "Merge").forEach(title -> element("th", title));
    for (RoutingReport.Method method : methods) {
      RouteSummary summary = method.summary();
      markup("<tr>");
      element("td", "method", method.signature());
      markup("<td>");
      element("span", "route " + summary.kind(), summary.kind());
      element("span", summary.route().substring(summary.kind().length()));
      if (summary.unchecked()) {
        element("div", "warning", "unchecked");
      }
      summary.cache().ifPresent(cache -> element("div", "cached: " + cache));
      element("td", summary.nodes());
      markup("<td>");
      Wording.indexes(summary)
          .forEach(index -> element("div", summary.unindexed() ? "warning" : "", index));
      element("td", summary.merge().orElse(""));
    }
    markup("</table>\n");
  }

  private void markup(String html) {
    page.append(html);
  }

  private void element(String tag, String text) {
    element(tag, "", text);
  }

  /** The only way for users' text onto the page. */
  private void element(String tag, String classes, String text) {
    page.append('<').append(tag).append(classes.isEmpty() ? "" : " class=\"" + classes + "\"");
    page.append('>').append(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
    page.append("</").append(tag).append(">\n");
  }

  private static String resource(String name) {
    try (var in = requireNonNull(HtmlReport.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
