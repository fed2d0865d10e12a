package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.model.query.KeyValue;
import java.util.List;
import java.util.stream.IntStream;

/** Something that the proof can know to equal something else. */
sealed interface Term {

  record Field(Attribute attribute) implements Term {}

  /** A parameter or a literal. */
  record Value(KeyValue value) implements Term {}

  /** A column of the query that is being summed up. */
  record Result(int index) implements Term {}

  /** One part of the key that a result row belongs to. */
  record Home(int part) implements Term {}

  static List<Term> fields(List<Attribute> attributes) {
    return attributes.stream().<Term>map(Field::new).toList();
  }

  static List<Term> home(int parts) {
    return IntStream.range(0, parts).<Term>mapToObj(Home::new).toList();
  }
}
