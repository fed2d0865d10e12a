package io.shardsmith.processor.check.change;

import io.shardsmith.processor.check.proof.Choices;
import io.shardsmith.processor.check.proof.Proof;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.ForeignKey;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Assignment;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Statement;
import java.util.List;
import java.util.Optional;

/**
 * A write to a replicated table runs on one node, and is logged for the others: as it is if it does
 * the same on each, and otherwise as the rows that it wrote.
 */
record ReplicatedWrite(Statement.Write write, Table table, ResolvedSql sql, Proof proof) {

  void check(Schema schema, WriteErrors errors) {
    Optional<Span> cause = divergence();
    Optional<String> obstacle = cause.flatMap(_ -> obstacleToLoggingRows());
    if (obstacle.isPresent()) {
      throw errors.copiesCouldDiffer(cause.orElseThrow(), obstacle.get());
    }
    for (Table other : schema.tables()) {
      if (other.isSharded() && other.foreignKeys().stream().anyMatch(this::canOrphan)) {
        throw errors.referencedRow(write.target().span(), table, other);
      }
    }
  }

  /** The columns whose values are logged in place of the statement; none of them for a delete. */
  Optional<List<Column>> loggedColumns() {
    return divergence().map(_ -> written());
  }

  private List<Column> written() {
    if (write instanceof Statement.Insert insert) {
      List<String> listed = sql.insertedColumns(insert);
      return table.columns().stream()
          .filter(c -> listed.contains(c.name()) || Varying.hasSuchDefault(c))
          .toList();
    }
    return table.columns().stream().filter(column -> assigns(List.of(column))).toList();
  }

  /** Rows are logged by primary key, and written again one at a time. */
  private Optional<String> obstacleToLoggingRows() {
    if (write instanceof Statement.Insert insert ? insert.conflict().isPresent() : isJoined()) {
      return Optional.of(isJoined() ? "a write with a join" : "an upsert");
    }
    if (assigns(table.primaryKey()) || (assigns(Varying.unique(table)) && !changesOneRow())) {
      return Optional.of("an update of ids or of several unique values");
    }
    if (written().stream().anyMatch(column -> !column.vendorTypes().isEmpty())) {
      return Optional.of("a write of a vendor's type");
    }
    boolean refersToItself =
        table.foreignKeys().stream().anyMatch(key -> key.target().equals(table.name()));
    return Optional.of("a table with a foreign key to itself")
        .filter(_ -> refersToItself && write.assignments().isEmpty());
  }

  /** The first place at which two nodes could do differently. */
  private Optional<Span> divergence() {
    boolean byDefault =
        table.columns().stream().anyMatch(c -> takesDefault(c) && Varying.hasSuchDefault(c));
    return Varying.in(write, this::isStoredAsText)
        .map(Expr::span)
        .or(() -> Optional.of(write.target().span()).filter(_ -> byDefault))
        .or(this::dependenceOnOrder)
        .or(() -> new Choices(sql).in(write));
  }

  private Optional<Span> dependenceOnOrder() {
    return switch (write) {
      case Statement.Change change when change.tail().cutsRows() ->
          Optional.of(change.tail().span());
      case Statement.Change _ when !changesOneRow() -> joinedValue().or(this::computedUniqueValue);
      case Statement.Insert insert
          when insert.conflict().isPresent()
              && !insert.source().descendants(FromItem.class).isEmpty() ->
          Optional.of(insert.source().span());
      default -> Optional.empty();
    };
  }

  /** Of several joined rows, an update takes its values from whichever comes first. */
  private Optional<Span> joinedValue() {
    List<Source> sources = sql.block(write).sources();
    List<Source> joined = sources.subList(1, sources.size());
    return write.assignments().stream()
        .flatMap(set -> set.value().descendants(Expr.ColumnRef.class).stream())
        .filter(column ->
            sql.attribute(column)
                .filter(a -> joined.contains(a.source()) || a.source().name().isEmpty())
                .isPresent())
        .map(Expr::span)
        .findFirst();
  }

  /** Uniqueness is checked row by row, so {@code id = id + 1} fails in some orders only. */
  private Optional<Span> computedUniqueValue() {
    return write.assignments().stream()
        .filter(set ->
            set.columns().stream().anyMatch(c -> WriteChecks.isAmong(c, Varying.unique(table))))
        .map(Assignment::value)
        .filter(value -> !value.descendants(Expr.ColumnRef.class).isEmpty())
        .map(Expr::span)
        .findFirst();
  }

  /** Only the nodes with a referring row would reject the write. */
  private boolean canOrphan(ForeignKey key) {
    boolean deletes = write instanceof Statement.Change change && change.isDelete();
    return key.target().equals(table.name()) && (deletes || assigns(key.targetColumns()));
  }

  private boolean takesDefault(Column column) {
    return (write instanceof Statement.Insert insert
            && !sql.insertedColumns(insert).contains(column.name()))
        || write.descendants(Expr.Literal.class).stream()
            .filter(literal -> literal.kind() == Expr.Literal.Kind.DEFAULT)
            .flatMap(literal -> sql.destination(literal).stream())
            .anyMatch(destination -> destination.column().equals(column));
  }

  private boolean assigns(List<Column> columns) {
    return WriteChecks.assigned(write).stream().anyMatch(c -> WriteChecks.isAmong(c, columns));
  }

  private boolean changesOneRow() {
    return write instanceof Statement.Change change && proof.changesOneRow(change);
  }

  private boolean isJoined() {
    return sql.block(write).sources().size() > 1;
  }

  private boolean isStoredAsText(Expr.Literal literal) {
    return sql.counterpart(literal).type().equals(Optional.of(SqlType.TEXT));
  }
}
