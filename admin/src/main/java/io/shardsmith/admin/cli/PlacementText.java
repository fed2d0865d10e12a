package io.shardsmith.admin.cli;

import io.shardsmith.admin.PlacementStatus;
import io.shardsmith.admin.PlacementStatus.Share;
import io.shardsmith.admin.text.Figures;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The parts of {@code status} that say what decides where rows are. */
record PlacementText(PlacementStatus status) {
  private static final int MOST_LISTED = 40;

  String weightOf(String node) {
    return BigDecimal.valueOf(shareOf(node).weight()).stripTrailingZeros().toPlainString();
  }

  String skewOf(String node) {
    Double skew = shareOf(node).skew();
    return skew == null ? "-" : Figures.ratio(skew);
  }

  List<String> keyRanges() {
    return listed(
        List.of("RANGE OF", "FROM KEY", "NODE"),
        status.keyRanges(),
        it -> List.of(it.group(), Objects.requireNonNullElse(it.from(), "-"), it.node()));
  }

  List<String> pins() {
    return listed(
        List.of("PINNED IN", "TOKEN", "NODE"),
        status.pins(),
        it -> List.of(it.group(), Long.toString(it.first()), it.node()));
  }

  List<String> unfinished() {
    return listed(
        List.of("UNFINISHED MOVE", "FROM", "TO"),
        status.unfinished(),
        it -> List.of(it.group(), it.from(), it.to()));
  }

  List<String> joining() {
    return listed(List.of("STILL JOINING"), status.joining(), List::of);
  }

  private Share shareOf(String node) {
    return status.shares().stream().filter(it -> it.node().equals(node)).findFirst().orElseThrow();
  }

  private static <T> List<String> listed(
      List<String> headings, List<T> items, Function<T, List<String>> cells) {
    var lines =
        new ArrayList<>(
            Text.table(headings, items.stream().limit(MOST_LISTED).map(cells).toList()));
    if (items.size() > MOST_LISTED) {
      lines.add("and " + Figures.number(items.size() - MOST_LISTED) + " more, which --json lists");
    }
    return lines;
  }
}
