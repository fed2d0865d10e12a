package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.proof.Driven.Rows;
import io.shardsmith.processor.check.proof.Locality.Partitioned;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody.SetOperation;
import io.shardsmith.processor.sql.Select;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Proves that a recursive CTE's step gives each new row the key of the row that it came from. */
record Induction(Partitioning partitioning, Query cte) {

  Optional<Partitioned> prove() {
    Context context = partitioning.context();
    List<Source> selves = context.selfReferences(cte);
    if (!(cte.body() instanceof SetOperation union
        && union.operator() == SetOperation.Operator.UNION
        && union.right() instanceof Select step
        && selves.size() == 1
        && context.sql.block(step).sources().contains(selves.getFirst())
        && partitioning.body(union.left(), List.of()) instanceof Partitioned start)) {
      return Optional.empty();
    }
    Facts facts = context.noFacts().enter(context.sql.block(step));
    List<Set<Integer>> key =
        partitioning.sharedKeyColumns(union, start.keyColumns(), start.keyColumns());
    while (facts.isPresent(selves.getFirst().item())
        && key.stream().noneMatch(Set::isEmpty)
        && partitioning
                .driven(step, List.of())
                .byColumns(selves.getFirst(), new Partitioned(start.route(), key), facts)
            instanceof Rows.Homed rows
        && context.walls.of(step).stream()
            .allMatch(wall -> partitioning.holdsKey(rows, wall.keys()))) {
      List<Set<Integer>> kept =
          partitioning.sharedKeyColumns(
              union, key, partitioning.keyColumns(rows, context.sql.outputs(step)));
      if (kept.equals(key)) {
        return Optional.of(new Partitioned(start.route(), key));
      }
      key = kept;
    }
    return Optional.empty();
  }
}
