package io.shardsmith.processor.plan;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.check.change.WriteChecks;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Renders a write, with what the runtime needs to know of its rows, and H2's form of its result.
 */
record WriteSql(
    ResolvedSql sql,
    Renderer renderer,
    Statement.Write write,
    Optional<List<Column>> logged,
    boolean marked) {

  Optional<Capture> capture() {
    if (!isCaptured()) {
      return Optional.empty();
    }
    return Optional.of(
        write instanceof Statement.Change change
            ? new Capture.LockedKeys(
                Template.of(dialect -> targets(change, dialect)), logged.orElse(List.of()))
            : new Capture.ReturnedKeys(logged.orElse(List.of())));
  }

  Template template() {
    return Template.of(dialect -> Renderer.joined(statement(dialect)));
  }

  private List<Piece> statement(Dialect dialect) {
    boolean captured = isCaptured();
    Map<Span, List<Piece>> edits =
        (captured || marked) && write instanceof Statement.Change change
            ? Map.of(
                change.whereSpan(),
                captured ? keptToLockedRows(change, dialect) : where(change, dialect))
            : Map.of();
    Span whole = sql.parsed().text().span();
    var result =
        new ArrayList<>(
            write.returning().isEmpty() ? List.<Piece>of() : render(returned(), dialect));
    if (captured && write instanceof Statement.Insert) {
      result.add(new Piece.Text((result.isEmpty() ? "" : ", ") + primaryKey(dialect, false)));
    }
    if (result.isEmpty()) {
      return renderer.render(whole, dialect, edits);
    }
    var pieces =
        new ArrayList<>(
            renderer.render(
                new Span(whole.start(), write.returningSpan().start()), dialect, edits));
    if (dialect != Dialect.H2) {
      pieces.add(new Piece.Text(write.returning().isEmpty() ? " returning " : "returning "));
      pieces.addAll(result);
      return pieces;
    }
    // H2 has no returning. It selects from the statement instead.
    boolean delete = write instanceof Statement.Change change && change.isDelete();
    result.addFirst(new Piece.Text("select "));
    result.add(new Piece.Text(delete ? " from old table (" : " from final table ("));
    result.addAll(pieces);
    result.add(new Piece.Text(") " + Edits.name(target().name(), dialect)));
    return result;
  }

  private List<Piece> targets(Statement.Change change, Dialect dialect) {
    var pieces =
        new ArrayList<>(render(new Span(change.span().start(), change.verb().start()), dialect));
    String separator = "select " + primaryKey(dialect, true) + " from ";
    for (FromItem item : change.from()) {
      pieces.add(new Piece.Text(separator));
      pieces.addAll(render(item.span(), dialect));
      separator = ", ";
    }
    pieces.add(new Piece.Text(change.where().isPresent() ? " " : ""));
    pieces.addAll(where(change, dialect));
    Span tail = change.tail().span();
    if (tail.end() > tail.start()) {
      pieces.add(new Piece.Text(" "));
      pieces.addAll(render(tail, dialect));
    }
    boolean others = dialect == Dialect.POSTGRESQL && !isAlone();
    pieces.add(
        new Piece.Text(
            others ? " for update of " + Edits.name(target().name(), dialect) : " for update"));
    return Renderer.joined(pieces);
  }

  private List<Piece> where(Statement.Change change, Dialect dialect) {
    if (change.where().isEmpty()) {
      return List.of(
          new Piece.Text(marked ? OwnedMarks.condition("where", target(), dialect) : ""));
    }
    if (!marked) {
      return render(change.whereSpan(), dialect);
    }
    var pieces = new ArrayList<>(render(change.where().get().span(), dialect));
    pieces.addFirst(new Piece.Text("where ("));
    pieces.add(new Piece.Text(")" + OwnedMarks.condition("and", target(), dialect)));
    return pieces;
  }

  /** The locked rows have passed the condition. It is kept only if it also joins other tables. */
  private List<Piece> keptToLockedRows(Statement.Change change, Dialect dialect) {
    var pieces = new ArrayList<Piece>();
    pieces.add(new Piece.Text(change.where().isPresent() ? "where " : " where "));
    if (change.where().isPresent() && !isAlone()) {
      pieces.add(new Piece.Text("("));
      pieces.addAll(render(change.where().get().span(), dialect));
      pieces.add(new Piece.Text(") and "));
    }
    String key = primaryKey(dialect, true);
    pieces.add(new Piece.Text(table().primaryKey().size() == 1 ? key + " " : "(" + key + ") "));
    pieces.add(new Piece.LockedKeys());
    return pieces;
  }

  private String primaryKey(Dialect dialect, boolean qualified) {
    return target().attributes(table().primaryKey()).stream()
        .map(column ->
            qualified ? Edits.column(column, sql, dialect) : Edits.name(column.name(), dialect))
        .collect(joining(", "));
  }

  private Span returned() {
    return write.returning().getFirst().span().to(write.returning().getLast().span());
  }

  private List<Piece> render(Span span, Dialect dialect) {
    return renderer.render(span, dialect, Map.of());
  }

  private boolean isCaptured() {
    return logged.isPresent() || WriteChecks.changesTerms(write, table());
  }

  private boolean isAlone() {
    return sql.block(write).sources().size() == 1;
  }

  private Source target() {
    return sql.source(write.target());
  }

  private Table table() {
    return target().table().orElseThrow();
  }
}
