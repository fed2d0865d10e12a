package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Statement;
import java.util.Optional;
import java.util.stream.Stream;

/** What is right on one node and can never be on several, however the rows are merged. */
record FanOut(Context context) {

  Optional<Finding> obstacle() {
    return lock()
        .or(this::limitedWrite)
        .or(this::possibleAggregate)
        .or(() -> replicatedChoice(context.sql.statement()));
  }

  private Optional<Finding> lock() {
    return queries()
        .flatMap(q -> q.tail().lock().stream())
        .findFirst()
        .map(s -> context.errors.fanOut("locking read", s));
  }

  private Optional<Finding> limitedWrite() {
    return context.sql.statement() instanceof Statement.Change change && change.tail().cutsRows()
        ? Optional.of(context.errors.fanOut("write with a limit", change.tail().span()))
        : Optional.empty();
  }

  private Optional<Finding> possibleAggregate() {
    return context.sql.statement() instanceof Query query
        ? query.body().descendants(Select.class, node -> !(node instanceof Select)).stream()
            .flatMap(select -> context.walls.possibleAggregate(select).stream())
            .findFirst()
            .map(context.errors::possibleAggregate)
        : Optional.empty();
  }

  /** One database evaluates an uncorrelated subquery once, so the nodes must agree on it. */
  Optional<Finding> replicatedChoice(Node root) {
    return root.descendants(Query.class, node -> !isShared(node)).stream()
        .filter(query -> isShared(query) && !context.isGathered(query))
        .flatMap(query -> new Choices(context.sql).in(query).stream())
        .findFirst()
        .map(context.errors::differsByNode);
  }

  private boolean isShared(Node node) {
    return node instanceof Query && !context.readsSharded(node) && !context.sql.isCorrelated(node);
  }

  private Stream<Query> queries() {
    return context.sql.statement().descendants(Query.class).stream();
  }
}
