package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.proof.Driven.Rows;
import io.shardsmith.processor.check.proof.Uses.Use;
import io.shardsmith.processor.check.resolve.Block;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.KeyValue;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.Statement;
import java.util.List;
import java.util.Optional;

/** Proves that a write needs only rows with the key of the row that it changes. */
record WriteProof(Context context, Partitioning partitioning, Statement.Write write) {

  WriteRoute prove() {
    Source target = context.sql.source(write.target());
    List<Use> uses = uses(entered(), Optional.empty(), true);
    if (!target.isShardedTable()) {
      if (!uses.isEmpty()) {
        throw new Refusal(context.errors.shardedIntoReplicated(target, uses.getFirst().source()));
      }
      return new WriteRoute(new Route.Any(), Optional.empty());
    }
    CommonKey.secondGroup(uses, context.errors).ifPresent(WriteProof::refuse);
    return write instanceof Statement.Insert insert
        ? insert(insert, target)
        : new WriteRoute(CommonKey.of(uses).orElseGet(() -> changed(target)), Optional.empty());
  }

  private Route changed(Source target) {
    Facts facts = entered();
    if (!facts.isPresent(target.item())) {
      throw new Refusal(context.errors.everyNodeNeeded(target));
    }
    var driven = new Driven(partitioning, block(), (homed, driver) -> uses(homed, driver, false));
    return switch (driven.byTable(target, facts)) {
      case Rows.Homed homed -> homed.route();
      case Rows.Apart(Finding reason) -> throw new Refusal(reason);
      case Rows.Undriven _ -> throw new Refusal(context.errors.everyNodeNeeded(target));
    };
  }

  /** A conflict is on a local unique index, which holds the key, so it meets a row of that key. */
  private WriteRoute insert(Statement.Insert insert, Source target) {
    Table table = target.table().orElseThrow();
    var key = new InsertedKey(context, insert, table);
    Optional<List<KeyValue>> fixed = key.fixed();
    if (fixed.isPresent()) {
      List<Term> values = fixed.get().stream().<Term>map(Term.Value::new).toList();
      List<Use> uses = uses(entered().withKey(target, values), Optional.empty(), true);
      for (Use use : uses) {
        if (CommonKey.of(List.of(uses.getFirst(), use)).isEmpty()) {
          throw new Refusal(context.errors.notTied(use.source(), target));
        }
      }
      return new WriteRoute(new Route.Key(table, fixed.get()), Optional.empty());
    }
    Source source =
        key.copiedFrom()
            .orElseThrow(
                () -> new Refusal(context.errors.keyNotInserted(table, insert.source().span())));
    Route route = copied(insert, key, table);
    for (Use use :
        uses(entered().withKey(target, Term.home(target.key().size())), Optional.empty(), false)) {
      if (!use.facts().isAtHome(use.source())) {
        throw new Refusal(context.errors.notTied(use.source(), target));
      }
    }
    return new WriteRoute(route, Optional.of(source));
  }

  private Route copied(Statement.Insert insert, InsertedKey key, Table table) {
    List<Integer> positions = key.positions();
    Finding failure =
        switch (partitioning.of(insert.source())) {
          case Locality.Split(Finding reason) -> reason;
          case Locality.Gathered(_, Finding reason) -> reason;
          default -> context.errors.keyNotInserted(table, insert.source().span());
        };
    if (!(partitioning.of(insert.source()) instanceof Locality.Partitioned rows)) {
      throw new Refusal(failure);
    }
    for (int part = 0; part < positions.size(); part++) {
      if (!rows.keyColumns().get(part).contains(positions.get(part))) {
        throw new Refusal(failure);
      }
    }
    return rows.route();
  }

  /** The uses of the write, the target first. An insert's source knows nothing of the target. */
  private List<Use> uses(Facts facts, Optional<Source> skipped, boolean withSource) {
    var uses = new Uses(context, skipped).block(block(), facts);
    Optional<Object> where = block().where().map(Expr::span);
    write.children().stream()
        .filter(child -> child instanceof Expr && !where.equals(Optional.of(child.span())))
        .forEach(expr -> uses.value(expr, facts));
    if (withSource && write instanceof Statement.Insert insert) {
      uses.query(insert.source(), context.noFacts(), Links.NONE);
    }
    return uses.found();
  }

  private Facts entered() {
    return context.noFacts().enter(block());
  }

  private Block block() {
    return context.sql.block(write);
  }

  private static void refuse(Finding finding) {
    throw new Refusal(finding);
  }
}
