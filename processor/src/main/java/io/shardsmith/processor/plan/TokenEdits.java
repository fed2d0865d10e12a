package io.shardsmith.processor.plan;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.check.proof.WriteRoute;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Statement;

/** Names the columns of an insert that lists none, and adds the token column and its values. */
record TokenEdits(ResolvedSql sql, Renderer renderer, Statement.Insert insert, WriteRoute route) {

  void apply() {
    Table table = sql.source(insert.target()).table().orElseThrow();
    String token = table.isSharded() ? ", " + Table.TOKEN_COLUMN : "";
    if (insert.columns().isEmpty()) {
      int end = insert.target().span().end();
      renderer.respell(
          new Span(end, end),
          dialect ->
              table.recordColumns().stream()
                  .map(column -> Edits.name(column.name(), dialect))
                  .collect(joining(", ", " (", token + ")")));
    } else {
      renderer.insert(insert.columns().getLast().span().end(), new Piece.Text(token));
    }
    if (route.tokenSource().isPresent()) {
      copyToken(insert.source().select().orElseThrow(), route.tokenSource().get());
    } else if (route.route() instanceof Route.Key key) {
      bindToken(insert.source(), new Piece.Token(table, key.key()));
    }
  }

  /** The rows of a group have one key, and so one token. */
  private void copyToken(Select select, Source source) {
    int end = select.clauses().items().end();
    String format = sql.isGrouped(select) ? ", min(%s.%s)" : ", %s.%s";
    renderer.respell(
        new Span(end, end),
        dialect -> format.formatted(Edits.name(source.name(), dialect), Table.TOKEN_COLUMN));
  }

  private void bindToken(QueryBody body, Piece token) {
    var comma = new Piece.Text(", ");
    switch (body) {
      case Query query -> bindToken(query.body(), token);
      case Select select -> renderer.insert(select.clauses().items().end(), comma, token);
      case QueryBody.Values values ->
          values.rows().forEach(row -> renderer.insert(row.span().end() - 1, comma, token));
      case QueryBody.SetOperation set -> {
        bindToken(set.left(), token);
        bindToken(set.right(), token);
      }
    }
  }
}
