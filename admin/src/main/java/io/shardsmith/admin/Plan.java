package io.shardsmith.admin;

import io.shardsmith.admin.Status.Size;
import io.shardsmith.admin.Status.TokenRange;
import java.util.List;

/**
 * What a {@link Change} does. Its sizes count the rows' own data, without local indexes or free
 * space, and its rows include the entries of global indexes.
 *
 * @param steps what happens besides the moves, as sentences
 * @param nodes empty unless the change measures the whole cluster
 */
public record Plan(List<String> steps, List<Move> moves, List<NodeSize> nodes) {
  /** Ranges of one group that go from one node to another. */
  public record Move(String group, String from, String to, List<TokenRange> ranges, Size size) {}

  /** What a node holds of the sharded tables. */
  public record NodeSize(String node, Size before, Size after) {}

  /** Whether the cluster is already as the change would leave it. */
  public boolean isEmpty() {
    return steps.isEmpty() && moves.isEmpty();
  }

  public Size moved() {
    return moves.stream().map(Move::size).reduce(Size.ZERO, Size::plus);
  }
}
