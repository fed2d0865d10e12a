package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.query.ResultShape;
import io.shardsmith.processor.plan.Outcome;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.UncheckedPlan;
import io.shardsmith.processor.plan.method.Container;
import io.shardsmith.processor.plan.method.Reply;
import io.shardsmith.processor.plan.result.Mapping;
import io.shardsmith.processor.plan.result.ResultMatcher;
import io.shardsmith.processor.plan.result.Target;
import io.shardsmith.processor.read.ReadContext;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Checks one method's return type against what its statement gives. */
final class ReplyReader {
  private static final Map<JavaType, Reply.Count> COUNTS =
      Map.of(
          JavaType.of(void.class).boxed(), Reply.Count.VOID,
          JavaType.of(Integer.class), Reply.Count.INT,
          JavaType.of(Long.class), Reply.Count.LONG,
          JavaType.of(Boolean.class), Reply.Count.BOOLEAN);
  private static final Pattern MAY_WRITE =
      Pattern.compile("(?i)\\b(insert|update|delete|merge|call|replace\\s+into)\\b");

  private final ReadContext context;
  private final Declaration method;
  private final Optional<Returned> returned;
  private final Place sqlPlace;

  ReplyReader(ReadContext context, Declaration method, Place sqlPlace) {
    this.context = context;
    this.method = method;
    this.returned = Returned.of(method);
    this.sqlPlace = sqlPlace;
  }

  /** What the type makes of a number of changed rows, if it can hold one. */
  static Optional<Reply.Count> countOf(JavaType type) {
    return type.equals(JavaType.of(Void.class))
        ? Optional.empty()
        : Optional.ofNullable(COUNTS.get(type.boxed()));
  }

  ResultShape shape() {
    return returned.map(rows -> rows.container().shape()).orElse(ResultShape.COUNT);
  }

  Reply checked(String sql, Plan plan) {
    boolean select = plan.kind() == Plan.Kind.SELECT;
    if (!select && plan.columns().isEmpty()) {
      return count();
    }
    if (returned.isEmpty()) {
      if (select && !plan.has(Plan.Flag.LOCKING)) {
        throw method.refuse(ReplyFindings.voidRead());
      }
      return new Reply.Discarded();
    }
    Returned rows = returned.get();
    if (!select && (rows.partial() || isLazy(rows.container()))) {
      throw method.refuse(ReplyFindings.onlyForReads(method.returned().javaType()));
    }
    Mapping mapping = mappingOf(ResultMatcher.match(context.database(), sql, plan, target(rows)));
    if (mapping.hasChildren() && isLazy(rows.container())) {
      throw method.refuse(ReplyFindings.childrenInParts(method.returned().javaType()));
    }
    if (mapping.hasChildren() && plan.has(Plan.Flag.LIMITED)) {
      throw new Refusal(ReplyFindings.childrenWithLimit(mapping.type()), sqlPlace);
    }
    return new Reply.Rows(rows.container(), mapping, rows.partial());
  }

  Reply unchecked(String sql, UncheckedPlan plan) {
    if (!plan.returnsRows()) {
      return count();
    }
    if (returned.isEmpty()) {
      return new Reply.Discarded();
    }
    Returned rows = returned.get();
    if (rows.partial() || rows.container() == Container.PAGE) {
      throw method.refuse(ReplyFindings.notForUnchecked(method.returned().javaType()));
    }
    // A stream runs as a read, which nothing fences off from a move of its rows.
    if (rows.container() == Container.STREAM && MAY_WRITE.matcher(sql).find()) {
      throw method.refuse(ReplyFindings.onlyForReads(method.returned().javaType()));
    }
    Mapping mapping = mappingOf(ResultMatcher.matchByLabel(target(rows)));
    return new Reply.Rows(rows.container(), mapping, false);
  }

  private Reply count() {
    JavaType type = method.returned().javaType();
    return countOf(type).orElseThrow(() -> method.refuse(ReplyFindings.noRows(type)));
  }

  private Target target(Returned rows) {
    return new TargetReader(context, method).read(rows.row());
  }

  private Mapping mappingOf(Outcome<Mapping> outcome) {
    return switch (outcome) {
      case Outcome.Planned<Mapping> planned -> planned.plan();
      case Outcome.Refused<Mapping> refused -> throw new Refusal(refused.error(), sqlPlace);
    };
  }

  private static boolean isLazy(Container container) {
    return container == Container.STREAM || container == Container.PAGE;
  }
}
