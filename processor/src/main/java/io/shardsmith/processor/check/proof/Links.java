package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.check.resolve.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** For each column of a nested query, the term that stands for it outside. */
record Links(List<Optional<Term>> terms) {
  static final Links NONE = new Links(List.of());

  static Links to(Source source) {
    return new Links(
        source.attributes().stream().map(a -> Terms.field(a).map(Term.class::cast)).toList());
  }

  static boolean compareExactly(Attribute a, Attribute b) {
    return Types.compareExactly(a.typing().type().orElseThrow(), b.typing().type().orElseThrow());
  }

  Optional<Term> get(int column) {
    return column < terms.size() ? terms.get(column) : Optional.empty();
  }

  Links only(IntPredicate column) {
    return new Links(
        IntStream.range(0, terms.size())
            .mapToObj(i -> get(i).filter(_ -> column.test(i)))
            .toList());
  }

  /** Adds that the linked terms are these result columns. */
  Facts tie(List<Output> outputs, Facts facts, Terms reader) {
    for (int i = 0; i < outputs.size(); i++) {
      Optional<Term> outside = get(i);
      Optional<Term> inside = reader.of(outputs.get(i));
      if (outside.isPresent() && inside.isPresent()) {
        facts.unite(List.of(outside.get(), inside.get()), false);
      }
    }
    return facts;
  }
}
