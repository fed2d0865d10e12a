package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Assignment;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.SelectItem;
import io.shardsmith.processor.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Resolves an insert, an update or a delete. */
record WriteResolver(Resolver resolver) {

  void resolve(Statement.Write write) {
    List<FromItem> from = write instanceof Statement.Change c ? c.from() : List.of(write.target());
    Scope scope = new FromResolver(resolver).resolve(from, Scope.EMPTY);
    Source target = resolver.result.source(write.target());
    if (target.table().isEmpty()) {
      throw resolver.errors.repeatedName(write.target().span(), write.target().name().name());
    }
    Optional<Expr> where = write instanceof Statement.Change c ? c.where() : Optional.empty();
    resolver.result.blocks.put(
        write, new Block(from, scope.sources(), where, List.of(), List.of()));
    switch (write) {
      case Statement.Insert insert -> insert(insert, target, scope);
      case Statement.Change change -> {
        assignments(change.assignments(), target, scope);
        where.ifPresent(condition -> resolver.expressions.resolve(condition, scope));
        change.tail().orderBy().forEach(item -> resolver.expressions.resolve(item.expr(), scope));
        resolver.counts(change.tail(), Scope.EMPTY);
      }
    }
    resolver.result.outputs.put(
        write, new ItemResolver(resolver, scope).resolve(write.returning()));
    markOverwritten(write);
  }

  /** A {@code returning} sees a column's new value, and on MariaDB so do later assignments. */
  private void markOverwritten(Statement.Write write) {
    ResolvedSql result = resolver.result;
    List<Attribute> assigned =
        write.assignments().stream()
            .flatMap(set -> set.columns().stream())
            .flatMap(column -> result.attribute(column).stream())
            .toList();
    Stream.concat(
            write.assignments().stream().map(Assignment::value),
            write.returning().stream().map(SelectItem::expr))
        .flatMap(expr -> expr.descendants(Expr.ColumnRef.class).stream())
        .filter(column -> result.attribute(column).filter(assigned::contains).isPresent())
        .forEach(result.contested::add);
  }

  private void insert(Statement.Insert insert, Source target, Scope scope) {
    List<Attribute> columns =
        insert.columns().isEmpty() ? target.starred() : columns(insert.columns(), target);
    resolver.result.used.addAll(columns);
    int width = resolver.query(insert.source(), Scope.EMPTY).size();
    if (width != columns.size()) {
      throw resolver.errors.wrongCount(insert.source().span(), width, columns.size());
    }
    resolver.result.insertedRows(insert).forEach(row -> store(row.values(), columns));
    insert.conflict().ifPresent(conflict -> conflict(conflict, target, scope));
  }

  private void store(List<Expr> values, List<Attribute> columns) {
    for (int i = 0; i < columns.size(); i++) {
      resolver.checks.requireStorable(values.get(i), columns.get(i));
    }
  }

  private void conflict(Statement.Conflict conflict, Source target, Scope scope) {
    columns(conflict.columns(), target);
    Table table = target.table().orElseThrow();
    var excluded = new Source(target.item(), "excluded", new Source.Rows.Implied());
    table.columns().forEach(column -> excluded.add(column.name(), Typing.of(table, column)));
    Scope both = scope.with(List.of(excluded), List.of());
    assignments(conflict.assignments(), target, both);
    conflict.conditions().forEach(condition -> resolver.expressions.resolve(condition, both));
  }

  private void assignments(List<Assignment> assignments, Source target, Scope scope) {
    for (Assignment assignment : assignments) {
      var columns = new ArrayList<Attribute>();
      for (Expr.ColumnRef column : assignment.columns()) {
        if (column.qualifier().filter(q -> !q.name().equals(target.name())).isPresent()) {
          throw resolver.errors.otherTableAssigned(column, target.name());
        }
        columns.addAll(columns(List.of(column.name()), target));
        resolver.result.attributes.put(column, columns.getLast());
      }
      resolver.result.used.addAll(columns);
      Expr value = assignment.value();
      resolver.expressions.resolve(value, scope);
      int width = resolver.checks.parts(value).size();
      if (width != columns.size()) {
        throw resolver.errors.wrongCount(value.span(), width, columns.size());
      }
      if (value instanceof Expr.Row row) {
        store(row.values(), columns);
      } else if (width == 1) {
        store(List.of(value), columns);
      }
    }
  }

  private List<Attribute> columns(List<Identifier> names, Source target) {
    var columns = new ArrayList<Attribute>();
    for (Identifier name : names) {
      Attribute column =
          Scope.among(target.attributes(), name, resolver.errors)
              .orElseThrow(() -> resolver.errors.unknownColumn(name, List.of(target)));
      if (columns.contains(column)) {
        throw resolver.errors.repeatedName(name.span(), name.name());
      }
      columns.add(column);
    }
    return columns;
  }
}
