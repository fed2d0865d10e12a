package io.shardsmith.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The FROM and WHERE of one select, as they are built. */
final class Block {
  final List<Source> sources = new ArrayList<>();
  final List<String> conditions = new ArrayList<>();
  private final Draft draft;
  private final StringBuilder from;

  Block(Draft draft, Source first) {
    this.draft = draft;
    sources.add(first);
    from = new StringBuilder(first.sql());
  }

  void join(String text, Source source) {
    from.append(text);
    sources.add(source);
  }

  /** Adds to the ON of the last join. */
  void extendOn(String condition) {
    from.append(" and ").append(condition);
  }

  Scalars scalars() {
    return new Scalars(draft, sources);
  }

  /** One of the sources that have a key, most often the first. */
  Optional<Source> keyed() {
    List<Source> keyed = sources.stream().filter(Source::isKeyed).toList();
    List<Source> kin = keyed.stream().filter(s -> s.group() == keyed.getFirst().group()).toList();
    return kin.isEmpty() ? Optional.empty() : Optional.of(draft.dice.skewed(kin));
  }

  /** Adds a key condition, unless the statement is meant to read every shard. */
  Block aimed() {
    if (draft.aim != Draft.Aim.ALL) {
      keyed().ifPresent(source -> conditions.add(KeyConditions.on(draft, source)));
    }
    return this;
  }

  Block where(String condition) {
    conditions.add(condition);
    return this;
  }

  /** The columns that tell its rows apart; empty if unknown. */
  List<Expr> identity() {
    return sources.stream().anyMatch(source -> source.identity().isEmpty())
        ? List.of()
        : sources.stream().flatMap(source -> source.identity().stream()).toList();
  }

  String whereClause() {
    return conditions.isEmpty()
        ? ""
        : " where " + String.join(" and ", draft.dice.shuffled(conditions));
  }

  String tables() {
    return from.toString();
  }

  String sql() {
    return " from " + from + whereClause();
  }
}
