package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.QueryBody.SetOperation;
import io.shardsmith.processor.sql.Select;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What holds of every row of a query, in terms of its columns, values and outer columns. */
final class Summaries {
  private final Context context;
  private IdentityHashMap<Query, Equalities> known = new IdentityHashMap<>();

  Summaries(Context context) {
    this.context = context;
  }

  Equalities of(Query query) {
    Equalities summary = known.get(query);
    if (summary == null) {
      summary = context.isRecursive(query) ? ofRecursive(query) : of(query.body());
      known.put(query, summary);
    }
    return summary;
  }

  /** By induction: starts from the first branch, and drops what a step does not keep. */
  private Equalities ofRecursive(Query query) {
    IdentityHashMap<Query, Equalities> proved = known;
    QueryBody anchor = query.body();
    while (anchor instanceof SetOperation set) {
      anchor = set.left();
    }
    Equalities assumed = of(anchor);
    while (true) {
      context.spend(proved.size());
      known = new IdentityHashMap<>(proved);
      known.put(query, assumed);
      Equalities kept = assumed.meet(of(query.body()));
      known = proved;
      if (kept.strength() == assumed.strength()) {
        return kept;
      }
      assumed = kept;
    }
  }

  private Equalities of(QueryBody body) {
    return switch (body) {
      case Query query -> of(query);
      case Select select -> ofSelect(select);
      case SetOperation set when set.operator() == SetOperation.Operator.UNION ->
          of(set.left()).meet(of(set.right()));
      case SetOperation set -> of(set.left());
      case QueryBody.Values _ -> new Equalities();
    };
  }

  private Equalities ofSelect(Select select) {
    if (context.walls.makesRowOfNothing(select)) {
      return new Equalities();
    }
    Block block = context.sql.block(select);
    List<Output> outputs = context.sql.outputs(select);
    var results =
        new Links(
            IntStream.range(0, outputs.size())
                .mapToObj(i -> Optional.<Term>of(new Term.Result(i)))
                .toList());
    return results
        .tie(outputs, context.noFacts().enter(block), context.terms)
        .equalities()
        .about(term ->
            !(term instanceof Term.Field(Attribute a) && block.sources().contains(a.source())));
  }
}
