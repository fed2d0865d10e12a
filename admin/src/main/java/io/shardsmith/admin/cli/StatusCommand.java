package io.shardsmith.admin.cli;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Status;
import io.shardsmith.admin.Status.NodeStatus;
import io.shardsmith.admin.Status.Size;
import io.shardsmith.admin.Status.TableStatus;
import io.shardsmith.admin.Status.TokenRange;
import io.shardsmith.admin.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Show the nodes, what they hold, the hot keys, and the state of the indexes.",
    footer = {"", "Example:", "  shardsmith status --url jdbc:postgresql://db1/shop --user shop"})
final class StatusCommand extends ClusterCommand {
  @Option(names = "--show-values", description = "Print the hot keys, which may be personal data.")
  boolean showValues;

  /** What it prints as JSON while a node is down or refused. */
  record Outages(Map<String, String> unavailable) {}

  @Override
  int run(Admin admin, Terminal terminal) {
    Map<String, String> outages = admin.outages();
    if (!outages.isEmpty()) {
      var lines = new ArrayList<>(outages.values());
      lines.add("Any other node is up. The figures need every node.");
      terminal.result(new Outages(outages), lines);
      return Main.FAILURE;
    }
    Status status = showValues ? admin.statusWithKeyValues() : admin.status();
    var load = new LoadText(status.load(), showValues, new CommandLines(login));
    var placement = new PlacementText(status.placement());
    var lines = new ArrayList<String>();
    for (List<String> section :
        List.of(
            nodes(status, placement),
            tables(status),
            groups(status),
            placement.keyRanges(),
            placement.pins(),
            placement.unfinished(),
            placement.joining(),
            indexes(status),
            waiting(status),
            failures(status),
            load.nodes(),
            load.keys(),
            load.remedies())) {
      // A section of headings alone has nothing to say.
      if (section.size() > 1) {
        lines.addAll(section);
        lines.add("");
      }
    }
    lines.removeLast();
    terminal.result(status, lines);
    return Main.SUCCESS;
  }

  private static List<String> nodes(Status status, PlacementText placement) {
    return Text.table(
        List.of("NODE", "ROWS", "SIZE", "WEIGHT", "SKEW", "REPLICATED LAG", "EPOCH", "ADDRESS"),
        status.nodes().stream()
            .map(node ->
                List.of(
                    node.name(),
                    Text.rows(node.size()),
                    Figures.bytes(node.size().bytes()),
                    placement.weightOf(node.name()),
                    placement.skewOf(node.name()),
                    Figures.number(node.replicatedLag()),
                    Figures.number(node.epoch()),
                    node.address() + (node.catalog() ? " (catalog)" : "")))
            .toList());
  }

  private static List<String> tables(Status status) {
    return Text.table(
        List.of("TABLE", "GROUP", "ROWS", "SIZE", "SKEW"),
        status.tables().stream()
            .map(table ->
                List.of(
                    table.name(),
                    Objects.requireNonNullElse(table.group(), "(replicated)"),
                    Text.rows(table.size()),
                    Figures.bytes(table.size().bytes()),
                    table.group() == null ? "-" : String.format(Locale.ROOT, "%.2f", table.skew())))
            .toList());
  }

  /** The ranges themselves can number thousands, and are in the JSON. */
  private static List<String> groups(Status status) {
    var rows = new ArrayList<List<String>>();
    for (String group :
        status.tables().stream()
            .map(TableStatus::group)
            .filter(Objects::nonNull)
            .distinct()
            .toList()) {
      for (NodeStatus node : status.nodes()) {
        List<TokenRange> ranges =
            node.ranges().stream().filter(range -> range.group().equals(group)).toList();
        Size size =
            status.tables().stream()
                .filter(table -> group.equals(table.group()))
                .map(table -> requireNonNull(table.byNode().get(node.name())))
                .reduce(Size.ZERO, Size::plus);
        rows.add(
            List.of(
                group,
                node.name(),
                Figures.number(ranges.size()),
                String.format(
                    Locale.ROOT,
                    "%.1f%%",
                    100 * ranges.stream().mapToDouble(TokenRange::share).sum()),
                Text.rows(size),
                Figures.bytes(size.bytes())));
      }
    }
    return Text.table(List.of("GROUP", "NODE", "RANGES", "TOKENS", "ROWS", "SIZE"), rows);
  }

  private static List<String> indexes(Status status) {
    return Text.table(
        List.of("GLOBAL INDEX", "ON", "ENTRIES", "SIZE", "STATE"),
        status.indexes().stream()
            .map(index ->
                List.of(
                    index.name(),
                    "%s (%s)%s"
                        .formatted(
                            index.table(),
                            String.join(", ", index.columns()),
                            index.unique() ? " unique" : ""),
                    Text.rows(index.size()),
                    Figures.bytes(index.size().bytes()),
                    Text.words(index.state())
                        + (index.rowsFilled() == 0
                            ? ""
                            : ", " + Figures.number(index.rowsFilled()) + " rows filled")))
            .toList());
  }

  private static List<String> waiting(Status status) {
    return Text.table(
        List.of("OUTBOX", "PENDING", "FAILING", "LAG IN SECONDS"),
        status.outbox().waiting().stream()
            .map(it ->
                List.of(
                    it.kind(),
                    Figures.number(it.pending()),
                    Figures.number(it.failing()),
                    String.format(Locale.ROOT, "%,.1f", (double) it.ageMillis() / 1000)))
            .toList());
  }

  private static List<String> failures(Status status) {
    return Text.table(
        List.of("FAILING", "ID", "ATTEMPTS", "STATE", "LAST FAILURE"),
        status.outbox().failures().stream()
            .map(it ->
                List.of(
                    it.kind(),
                    it.id().toString(),
                    Figures.number(it.attempts()),
                    it.parked() ? "parked" : "retrying",
                    it.failure()))
            .toList());
  }
}
