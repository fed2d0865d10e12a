package io.shardsmith.processor.model.query;

import java.util.List;
import java.util.Set;

/**
 * One method's SQL, and all that the planner needs to know of the method.
 *
 * @param parameters every path that the SQL could name, whether it does or not
 */
public record QueryRequest(
    String sql,
    List<Parameter> parameters,
    Set<Allowance> allowances,
    ResultShape shape,
    Set<Dynamic> dynamic) {

  public QueryRequest {
    parameters = List.copyOf(parameters);
    allowances = Set.copyOf(allowances);
    dynamic = Set.copyOf(dynamic);
  }
}
