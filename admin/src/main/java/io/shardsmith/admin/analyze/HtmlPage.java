package io.shardsmith.admin.analyze;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.KeyCandidate;
import io.shardsmith.admin.TableAnalysis;
import io.shardsmith.admin.text.Figures;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An analysis as one page. All text from the database goes through {@link #escape}. */
public final class HtmlPage {
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>Shard key analysis</title>
      <style>
        :root { color-scheme: light dark; --good: light-dark(#1a7f5a, #4cc79a);
          --fair: light-dark(#9a6700, #e0b040); --poor: light-dark(#c4362c, #f58a80);
          --quiet: light-dark(#626a73, #9aa3ad); }
        body { font: 15px/1.45 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
        section { overflow-x: auto; margin-top: 2rem; }
        table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
        th, td { padding: .35rem .6rem; border-top: 1px solid #8884; text-align: right; vertical-align: top; }
        th:first-child, td:first-child, .text { text-align: left; }
        small { display: block; color: var(--quiet); font-weight: normal; }
        svg { width: 9rem; height: 2.2rem; fill: currentColor; display: block; }
        svg.size { height: 1.2rem; }
        line { stroke: CanvasText; stroke-dasharray: 3 3; vector-effect: non-scaling-stroke; }
        .good { color: var(--good); } .fair { color: var(--fair); } .poor { color: var(--poor); }
        .replicated { color: var(--quiet); }
      </style>
      """;

  private HtmlPage() {}

  public static String of(List<TableAnalysis> tables, int nodes) {
    long most = tables.stream().mapToLong(table -> table.size().rows()).max().orElse(0);
    return HEAD
        + """
        <h1>Shard key analysis</h1>
        <p>From a sample of the rows, for %s nodes. It has seen no queries: choose a key that most of yours name.
        Skew is the fullest node over the mean. Growth is 1 if later rows always have higher values.</p>
        <section><table>
        <tr><th>Table<th>Rows<th>Size<th class="text">Rows, compared<th class="text">Suggestion
        %s</table></section>
        %s</html>
        """
            .formatted(
                nodes,
                tables.stream().map(table -> overview(table, most)).collect(joining()),
                tables.stream().map(HtmlPage::section).collect(joining()));
  }

  private static String overview(TableAnalysis table, long mostRows) {
    return String.format(
        Locale.ROOT,
        """
        <tr><th>%s<td>%s<td>%s<td class="%s"><svg class="size" viewBox="0 0 100 10" \
        preserveAspectRatio="none" aria-hidden="true"><rect width="%.2f" height="10"/></svg>\
        <td class="text">%s%s
        """,
        escape(table.name()),
        (table.size().estimated() ? "~" : "") + Figures.number(table.size().rows()),
        Figures.bytes(table.size().bytes()),
        table.group() == null ? "replicated" : "good",
        100.0 * (double) table.size().rows() / (double) Math.max(1, mostRows),
        escape(table.advice()),
        small(table.notes()));
  }

  /** The keys of a table to replicate are there for whoever decides otherwise. */
  private static String section(TableAnalysis table) {
    return """
    <section><details%s><summary><b>%s</b>: %s, from %s</summary><table>
    <tr>%s<th class="text">Rows on each node<small>dashes mark an even share</small>\
    <th class="text">Top values<small>of a node's even share</small>
    %s</table></details></section>
    """
        .formatted(
            table.group() == null ? "" : " open",
            escape(table.name()),
            escape(table.advice()),
            Figures.count(table.sampled(), "row"),
            CandidateTable.HEADINGS.stream().map("<th>"::concat).collect(joining()),
            table.candidates().stream().map(HtmlPage::row).collect(joining()));
  }

  private static String row(KeyCandidate key) {
    List<String> cells = CandidateTable.cellsOf(key).stream().map(HtmlPage::escape).toList();
    List<String> values = CandidateTable.valuesOf(key);
    double even = 1.0 / key.nodeShares().size();
    return "<tr><th>%s%s%s<td class=\"%4$s\">%4$s<td class=\"%4$s\">%5$s<td class=\"%4$s\">%6$s\n"
        .formatted(
            cells.getFirst(),
            small(
                Stream.concat(key.warnings().stream(), Stream.of(String.join(", ", values)))
                    .filter(line -> !line.isEmpty())
                    .toList()),
            cells.subList(1, cells.size() - 1).stream().map("<td>"::concat).collect(joining()),
            cells.getLast(),
            chart(key.nodeShares(), even),
            chart(key.common().stream().map(KeyCandidate.CommonValue::share).toList(), even));
  }

  private static String chart(List<Double> shares, double even) {
    double top = Math.max(2 * even, shares.stream().mapToDouble(it -> it).max().orElse(0));
    double step = 100.0 / Math.max(1, shares.size());
    String bars =
        IntStream.range(0, shares.size())
            .mapToObj(i ->
                String.format(
                    Locale.ROOT,
                    "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"100\"/>",
                    i * step,
                    100 - 100 * shares.get(i) / top,
                    0.85 * step))
            .collect(joining());
    return String.format(
        Locale.ROOT,
        """
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img"><title>%s</title>%s\
        <line x2="100" y1="%3$.2f" y2="%3$.2f"/></svg>\
        """,
        escape(shares.stream().map(Figures::percent).collect(joining(", "))),
        bars,
        100 - 100 * even / top);
  }

  private static String small(List<String> lines) {
    return lines.stream().map(line -> "<small>" + escape(line) + "</small>").collect(joining());
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}]", "\uFFFD");
  }
}
