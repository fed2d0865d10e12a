package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.sql.Cte;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The CTEs whose names are in scope. */
final class Ctes {
  private static final int MAX_CTES = 50;

  private final NameErrors errors;
  private final List<Cte> visible = new ArrayList<>();
  private final Set<Cte> started = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Cte> finished = Collections.newSetFromMap(new IdentityHashMap<>());

  Ctes(NameErrors errors) {
    this.errors = errors;
  }

  void requireDistinct(List<Cte> with) {
    var names = new HashSet<String>();
    for (Cte cte : with) {
      if (!names.add(cte.name().name())) {
        throw errors.repeatedName(cte.name().span(), cte.name().name());
      }
    }
  }

  void declare(Cte cte) {
    visible.add(cte);
  }

  void start(Cte cte) {
    started.add(cte);
    if (started.size() > MAX_CTES) {
      throw errors.tooMany(cte.name().span(), "CTEs", MAX_CTES);
    }
  }

  void finish(Cte cte) {
    finished.add(cte);
    if (!cte.recursive()) {
      declare(cte);
    }
  }

  void leave(List<Cte> with) {
    visible.subList(visible.size() - with.size(), visible.size()).clear();
  }

  Optional<Cte> named(String name) {
    return visible.reversed().stream().filter(cte -> cte.name().name().equals(name)).findFirst();
  }

  boolean isFinished(Cte cte) {
    return finished.contains(cte);
  }

  List<String> names() {
    return visible.stream().filter(started::contains).map(cte -> cte.name().name()).toList();
  }
}
