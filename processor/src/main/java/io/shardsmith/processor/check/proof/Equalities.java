package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.model.query.KeyValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Terms in groups. Those of a group have the same value, or are all null. */
final class Equalities {

  /** Compared by identity, and never changed, so that copies can share it. */
  static final class Group {
    final List<Term> members;
    final boolean nonNull;

    private Group(List<Term> members, boolean nonNull) {
      this.members = members;
      this.nonNull = nonNull;
    }
  }

  private final Map<Term, Group> groups;

  Equalities() {
    this(new LinkedHashMap<>());
  }

  private Equalities(Map<Term, Group> groups) {
    this.groups = groups;
  }

  Equalities copy() {
    return new Equalities(new LinkedHashMap<>(groups));
  }

  int size() {
    return groups.size();
  }

  List<Group> groups() {
    return List.copyOf(new LinkedHashSet<>(groups.values()));
  }

  /** Puts the terms, and all that equal them, into one group. */
  Group unite(List<Term> terms, boolean nonNull) {
    var members = new LinkedHashSet<Term>();
    boolean known = nonNull;
    for (Term term : terms) {
      Group group = groups.get(term);
      if (group == null) {
        members.add(term);
      } else if (!members.contains(term)) {
        members.addAll(group.members);
        known |= group.nonNull;
      }
    }
    var united = new Group(List.copyOf(members), known);
    members.forEach(member -> groups.put(member, united));
    return united;
  }

  boolean same(Term a, Term b) {
    return a.equals(b) || (groups.containsKey(a) && groups.get(a) == groups.get(b));
  }

  /** The known values that a term equals. */
  List<KeyValue> values(Term term) {
    Group group = groups.get(term);
    return (group == null ? List.of(term) : group.members)
        .stream()
            .filter(Term.Value.class::isInstance)
            .map(value -> ((Term.Value) value).value())
            .toList();
  }

  /** What holds whether these equalities do, or the others. */
  Equalities meet(Equalities other) {
    record Both(Group here, Group there) {}
    var shared = new LinkedHashMap<Both, List<Term>>();
    groups.forEach((term, here) -> {
      Group there = other.groups.get(term);
      if (there != null) {
        shared.computeIfAbsent(new Both(here, there), _ -> new ArrayList<>()).add(term);
      }
    });
    var meet = new Equalities();
    shared.forEach((both, terms) -> meet.unite(terms, both.here().nonNull && both.there().nonNull));
    return meet;
  }

  Equalities about(Predicate<Term> kept) {
    var rest = new Equalities();
    groups()
        .forEach(group -> rest.unite(group.members.stream().filter(kept).toList(), group.nonNull));
    return rest;
  }

  /** A measure that falls whenever a meet loses something. */
  int strength() {
    return groups().stream()
        .mapToInt(group -> group.members.size() - (group.nonNull ? 0 : 1))
        .sum();
  }
}
