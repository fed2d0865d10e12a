package io.shardsmith.runtime.transaction;

import io.shardsmith.runtime.cluster.Node;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a prepared branch, which holds all that recovery needs. This is a stored format.
 *
 * @param decider the number of the node that stores the decision
 * @param node the start of the participant's instance id, since a server lists all its databases'
 */
public record BranchId(UUID transaction, int decider, long node) {
  private static final Pattern FORM =
      Pattern.compile("ss1_([0-9a-f]{16})([0-9a-f]{16})_(\\d{1,9})_([0-9a-f]{16})");

  static BranchId of(UUID transaction, Node decider, Node participant) {
    return new BranchId(transaction, decider.number(), tagOf(participant));
  }

  /** Returns nothing for a branch that is not Shardsmith's, or not that node's. */
  static Optional<BranchId> parse(String name, Node participant) {
    Matcher parts = FORM.matcher(name);
    if (!parts.matches() || HexFormat.fromHexDigitsToLong(parts.group(4)) != tagOf(participant)) {
      return Optional.empty();
    }
    var transaction =
        new UUID(
            HexFormat.fromHexDigitsToLong(parts.group(1)),
            HexFormat.fromHexDigitsToLong(parts.group(2)));
    return Optional.of(
        new BranchId(transaction, Integer.parseInt(parts.group(3)), tagOf(participant)));
  }

  /** Fills this id into one of a database's statements. */
  String in(String statement) {
    return statement.replace("%s", toString());
  }

  @Override
  public String toString() {
    return "ss1_"
        + transaction.toString().replace("-", "")
        + "_"
        + decider
        + "_"
        + HexFormat.of().toHexDigits(node);
  }

  private static long tagOf(Node node) {
    return node.instance().getMostSignificantBits();
  }
}
