package io.shardsmith.runtime.placement;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The ranges in which a node holds rows that are not its own, as it does during a move. */
public record Foreign(List<Range<Integer>> ranges) {
  public static final Foreign NONE = new Foreign(List.of());

  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  /** The SQL condition that a row of the table with this name or alias is the node's own. */
  public String isOwn(String table) {
    return ranges.stream()
        .map(it -> table + ".shardsmith_token between " + it.first() + " and " + it.last())
        .collect(joining(" or ", "(", ") is not true"));
  }

  /** The same, to follow another condition. It is empty if all the rows are the node's own. */
  public String andIsOwn(String table) {
    return isEmpty() ? "" : " and " + isOwn(table);
  }
}
