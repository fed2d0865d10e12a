package io.shardsmith.processor.plan;

import io.shardsmith.processor.check.proof.WriteRoute;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.ResolvedSql.InsertedRow;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Assignment;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Makes a write fill the columns that its text does not know of: folded terms, and the token. */
record HiddenColumnEdits(
    ResolvedSql sql, Renderer renderer, Statement.Write write, WriteRoute route) {

  void apply() {
    if (write instanceof Statement.Insert insert) {
      List<String> listed = sql.insertedColumns(insert);
      List<Column> folded =
          table().foldedColumns().stream()
              .filter(c -> listed.contains(table().unfolded(c).name()))
              .toList();
      nameColumns(insert, listed, table().withToken(folded));
      sql.insertedRows(insert)
          .forEach(row -> insertAt(row.end(), dialect -> values(row, listed, folded, dialect)));
    }
    write.assignments().forEach(this::assignFolded);
  }

  private void nameColumns(Statement.Insert insert, List<String> listed, List<Column> hidden) {
    List<String> added = hidden.stream().map(Column::name).toList();
    if (insert.columns().isEmpty()) {
      insertAt(
          insert.target().span().end(),
          dialect ->
              text(" (" + names(listed, dialect).substring(2) + names(added, dialect) + ")"));
    } else {
      insertAt(insert.columns().getLast().span().end(), dialect -> text(names(added, dialect)));
    }
  }

  private List<Piece> values(
      InsertedRow row, List<String> listed, List<Column> folded, Dialect dialect) {
    var pieces = new ArrayList<Piece>();
    for (Column column : folded) {
      pieces.add(new Piece.Text(", "));
      pieces.add(
          folded(
              row.values().get(listed.indexOf(table().unfolded(column).name())), column, dialect));
    }
    if (table().isSharded()) {
      pieces.add(new Piece.Text(", "));
      pieces.add(token(dialect));
    }
    return pieces;
  }

  /** The rows of a group have one key, and so one token. */
  private Piece token(Dialect dialect) {
    if (route.tokenSource().isEmpty()) {
      return new Piece.Token(table(), ((Route.Key) route.route()).key());
    }
    Source source = route.tokenSource().get();
    String column = Edits.name(source.name(), dialect) + "." + Table.TOKEN_COLUMN;
    boolean grouped =
        write instanceof Statement.Insert insert
            && insert.source().select().filter(sql::isGrouped).isPresent();
    return new Piece.Text(grouped ? "min(" + column + ")" : column);
  }

  private void assignFolded(Assignment set) {
    Expr.ColumnRef assigned = set.columns().getFirst();
    table()
        .column(Column.foldedName(assigned.name().name()))
        .ifPresent(column ->
            insertAt(
                set.span().end(),
                dialect -> {
                  String qualifier =
                      assigned.qualifier().map(q -> Edits.name(q.name(), dialect) + ".").orElse("");
                  return List.of(
                      new Piece.Text(", " + qualifier + Edits.name(column.name(), dialect) + " = "),
                      folded(set.value(), column, dialect));
                }));
  }

  private Piece folded(Expr value, Column column, Dialect dialect) {
    if (value instanceof Expr.Param param
        && sql.parameters().get(param.path()) instanceof Parameter.Value given) {
      return new Piece.Bind(
          given.asFolded(), Optional.of(new Piece.Target(table(), column)), false);
    }
    return new Piece.Text(
        value instanceof Expr.Literal ? "null" : "excluded." + Edits.name(column.name(), dialect));
  }

  private void insertAt(int place, Function<Dialect, List<Piece>> pieces) {
    renderer.edit(new Span(place, place), pieces);
  }

  private static String names(List<String> columns, Dialect dialect) {
    return columns.stream()
        .map(name -> ", " + Edits.name(name, dialect))
        .collect(Collectors.joining());
  }

  private static List<Piece> text(String text) {
    return List.of(new Piece.Text(text));
  }

  private Table table() {
    return sql.source(write.target()).table().orElseThrow();
  }
}
