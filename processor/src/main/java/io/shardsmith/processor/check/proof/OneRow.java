package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.check.resolve.Builtins;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Query;
import java.util.List;
import java.util.stream.Stream;

/** Proves that a lookup by a unique value finds one row at most. */
final class OneRow {
  private OneRow() {}

  static boolean isProved(Query query, Context context) {
    return query.select().filter(select -> isProved(context.sql.block(select), context)).isPresent()
        && query.descendants(Expr.Call.class).stream()
            .allMatch(
                call -> Builtins.isFunction(call.name()) && !Builtins.returnsSet(call.name()));
  }

  static boolean isProved(Block block, Context context) {
    if (block.sources().size() != 1 || block.sources().getFirst().table().isEmpty()) {
      return false;
    }
    Source source = block.sources().getFirst();
    Equalities known = context.noFacts().enter(block).equalities();
    return uniqueKeys(source.table().orElseThrow())
        .map(columns -> Term.fields(source.attributes(columns)))
        .anyMatch(key -> key.stream().noneMatch(part -> known.values(part).isEmpty()));
  }

  private static Stream<List<Column>> uniqueKeys(Table table) {
    return Stream.concat(
            Stream.of(table.primaryKey()),
            table.routingIndexes().stream().filter(GlobalIndex::unique).map(GlobalIndex::term))
        .filter(key -> !key.isEmpty());
  }
}
