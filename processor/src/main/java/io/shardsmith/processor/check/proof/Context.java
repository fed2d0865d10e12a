package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.Query;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;

/** What the parts of one statement's proof share. */
final class Context {
  /** Nested ORs and CTEs that use each other twice can make the work grow exponentially. */
  private static final long MAX_WORK = 5_000_000;

  final ResolvedSql sql;
  final Terms terms;
  final Walls walls;
  final Summaries summaries;
  final RoutingErrors errors;
  private final IdentityHashMap<Node, Boolean> sharded = new IdentityHashMap<>();
  private final List<Span> gathered;
  private long work;

  Context(ResolvedSql sql, Collection<? extends Node> gathered) {
    gathered.forEach(query -> sharded.put(query, false));
    this.gathered = gathered.stream().map(Node::span).toList();
    this.sql = sql;
    this.terms = new Terms(sql);
    this.walls = new Walls(sql, terms);
    this.errors = new RoutingErrors(sql.sql());
    this.summaries = new Summaries(this);
  }

  Facts noFacts() {
    return new Facts(this);
  }

  void spend(int steps) {
    work += steps;
    if (work > MAX_WORK) {
      throw errors.tooComplex(sql.statement().span());
    }
  }

  /** Whether a sharded table is read anywhere in this, or in the CTEs that it names. */
  boolean readsSharded(Node node) {
    Boolean known = sharded.get(node);
    if (known == null) {
      known = readsShardedUnknown(node);
      sharded.put(node, known);
    }
    return known;
  }

  private boolean readsShardedUnknown(Node node) {
    if (node instanceof FromItem.TableRef ref) {
      Source source = sql.source(ref);
      return source.rows() instanceof Source.Rows.Computed(Query query)
          ? readsSharded(query)
          : source.isShardedTable();
    }
    for (Node child : node.children()) {
      if (readsSharded(child)) {
        return true;
      }
    }
    return false;
  }

  boolean isGathered(Node node) {
    return node instanceof Query && gathered.contains(node.span());
  }

  boolean isRecursive(Query query) {
    return !selfReferences(query).isEmpty();
  }

  List<Source> selfReferences(Query query) {
    return sql.sources().stream()
        .filter(s ->
            s.rows() instanceof Source.Rows.Recursion(Query own) && own.span().equals(query.span()))
        .toList();
  }
}
