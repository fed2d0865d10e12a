package io.shardsmith.runtime.route;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Sql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node that a call visits.
 *
 * @param token the key's token, if the route has one key
 * @param keys the positions in the route's key list that this node owns, if lists are narrowed
 */
public record Stop(Owner owner, long token, List<Integer> narrowedArguments, List<Integer> keys) {
  public static Stop at(Owner owner) {
    return at(owner, 0);
  }

  static Stop at(Owner owner, long token) {
    return new Stop(owner, token, List.of(), List.of());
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
    return BoundSql.of(owner.node().endpoint().vendor(), sql, own, token);
  }
}
