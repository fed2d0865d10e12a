package io.shardsmith.runtime.route;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.placement.Foreign;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Sql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node that a call visits.
 *
 * @param foreign where the node holds others' rows of the route's group
 * @param token the key's token, if the route has one key
 * @param keys the positions in the route's key list that this node owns, if lists are narrowed
 */
public record Stop(
    Owner owner, Foreign foreign, long token, List<Integer> narrowedArguments, List<Integer> keys) {
  /** For a statement that no sharded row can match, so that any group's filter does no harm. */
  public static Stop at(Owner owner) {
    return new Stop(owner, owner.foreign(), 0, List.of(), List.of());
  }

  static Stop at(Owner owner, String group, long token) {
    return new Stop(owner, owner.foreign(group), token, List.of(), List.of());
  }

  /** The statement as this node is sent it, with only its own keys in the narrowed lists. */
  public BoundSql bind(Sql sql, @Nullable Object[] arguments) {
    @Nullable Object[] own = narrowedArguments.isEmpty() ? arguments : arguments.clone();
    for (int i = 0; i < narrowedArguments.size(); i++) {
      int argument = narrowedArguments.get(i);
      var list = (InList) requireNonNull(arguments[argument]);
      var elements = new ArrayList<@Nullable Object>(keys.size());
      keys.forEach(key -> elements.add(list.elements().get(key)));
      own[argument] = list.withElements(elements);
    }
    return BoundSql.of(owner.node().endpoint().vendor(), sql, own, token, foreign);
  }
}
