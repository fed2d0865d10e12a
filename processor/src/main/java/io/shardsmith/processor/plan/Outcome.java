package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.Finding;
import java.util.List;

/** A plan, or the one error that prevents it. */
public sealed interface Outcome<P> {

  record Planned<P>(P plan, List<Finding> warnings) implements Outcome<P> {
    public Planned {
      warnings = List.copyOf(warnings);
    }
  }

  record Refused<P>(Finding error) implements Outcome<P> {}
}
