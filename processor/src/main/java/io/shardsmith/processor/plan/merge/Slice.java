package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;

import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Tail;
import java.util.List;
import java.util.Optional;

/** A query's LIMIT and OFFSET. */
public record Slice(Optional<Count> limit, Optional<Count> offset) {
  static final Slice ALL = new Slice(Optional.empty(), Optional.empty());

  /** A number of rows. */
  public sealed interface Count {
    record Constant(long rows) implements Count {}

    record Argument(Parameter.Value parameter) implements Count {}

    /** The only value that a statement returns. */
    record Computed(Template select) implements Count {}
  }

  static Slice of(Subject subject, Tail tail) {
    return new Slice(
        tail.limit().map(rows -> count(subject, rows)),
        tail.offset().map(rows -> count(subject, rows)));
  }

  private static Count count(Subject subject, Expr rows) {
    if (rows instanceof Expr.Literal literal && literal.text().matches("\\d{1,18}")) {
      return new Count.Constant(Long.parseLong(literal.text()));
    }
    boolean whole = subject.sql().typing(rows).type().filter(SqlType::isIntegral).isPresent();
    if (whole
        && rows instanceof Expr.Param param
        && subject.sql().parameters().get(param.path()) instanceof Parameter.Value value) {
      return new Count.Argument(value);
    }
    Template value = subject.render(rows.span());
    return new Count.Computed(
        concat(
            subject.with(List.of(rows), rows),
            "select ",
            whole ? value : concat("round(", value, ")")));
  }
}
