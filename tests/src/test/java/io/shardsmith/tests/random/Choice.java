package io.shardsmith.tests.random;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** A weighted choice among constructs, which notes in the draft the one that it takes. */
final class Choice<T> {
  private record Option<T>(int weight, String construct, boolean nearMiss, Supplier<T> write) {}

  private final Draft draft;
  private final List<Option<T>> options = new ArrayList<>();

  Choice(Draft draft) {
    this.draft = draft;
  }

  /** An option that is not worth counting. */
  Choice<T> or(int weight, Supplier<T> write) {
    return or(weight, null, write);
  }

  Choice<T> or(int weight, String construct, Supplier<T> write) {
    options.add(new Option<>(weight, construct, false, write));
    return this;
  }

  /** An option that looks routable and may not be. A query has few of these, so none hides one. */
  Choice<T> nearMiss(int weight, String construct, Supplier<T> write) {
    options.add(new Option<>(draft.mayMiss() ? weight : 0, construct, true, write));
    return this;
  }

  /** Withdraws the last option unless it applies. */
  Choice<T> onlyIf(boolean applies) {
    if (!applies) {
      options.removeLast();
    }
    return this;
  }

  T take() {
    int ticket = draft.dice.between(1, options.stream().mapToInt(Option::weight).sum());
    Iterator<Option<T>> remaining = options.iterator();
    Option<T> option;
    do {
      option = remaining.next();
      ticket -= option.weight();
    } while (ticket > 0);
    if (option.nearMiss()) {
      draft.miss(option.construct());
    } else if (option.construct() != null) {
      draft.note(option.construct());
    }
    return option.write().get();
  }
}
