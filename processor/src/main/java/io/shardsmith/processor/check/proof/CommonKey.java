package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.proof.Uses.Use;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.KeyValue;
import io.shardsmith.processor.model.query.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compares the uses of a statement with each other. */
final class CommonKey {
  private CommonKey() {}

  /** Two groups are placed independently, so even equal keys do not meet. */
  static Optional<Finding> secondGroup(List<Use> uses, RoutingErrors errors) {
    return uses.stream()
        .filter(use -> !table(use).group().equals(table(uses.getFirst()).group()))
        .findFirst()
        .map(other -> errors.twoGroups(uses.getFirst().source(), other.source()));
  }

  /** The one key that every use is tied to. */
  static Optional<Route> of(List<Use> uses) {
    Table table = table(uses.getFirst());
    var key = new ArrayList<KeyValue>();
    for (Column column : table.shardKey()) {
      int part = key.size();
      Optional<KeyValue> common =
          values(uses.getFirst(), part).stream()
              .filter(value -> Terms.fits(value.type(), column.type()))
              .filter(value -> uses.stream().allMatch(use -> values(use, part).contains(value)))
              .findFirst();
      if (common.isEmpty()) {
        return Optional.empty();
      }
      key.add(common.get());
    }
    return Optional.of(new Route.Key(table, key));
  }

  private static List<KeyValue> values(Use use, int part) {
    return use.facts().equalities().values(new Term.Field(use.source().key().get(part)));
  }

  static Table table(Use use) {
    return use.source().table().orElseThrow();
  }
}
