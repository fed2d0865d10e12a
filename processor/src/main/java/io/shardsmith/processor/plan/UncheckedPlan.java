package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.query.Parameter;
import java.util.List;

/**
 * SQL of which only the parameters were read.
 *
 * @param parameters those that the SQL names, each once
 * @param returnsRows false for a write without {@code returning}
 */
public record UncheckedPlan(Template sql, List<Parameter> parameters, boolean returnsRows) {
  public UncheckedPlan {
    parameters = List.copyOf(parameters);
  }
}
