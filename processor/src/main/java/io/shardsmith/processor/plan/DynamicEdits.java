package io.shardsmith.processor.plan;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.model.query.Dynamic;
import io.shardsmith.processor.sql.ParsedSql;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Tail;
import java.util.List;
import java.util.Set;

/** Makes room for a caller's condition and sort fields. A further AND cannot undo the proof. */
final class DynamicEdits {
  private DynamicEdits() {}

  static void apply(Set<Dynamic> dynamic, ParsedSql parsed, Renderer renderer) {
    if (dynamic.isEmpty()) {
      return;
    }
    if (!(parsed.statement() instanceof Query query && query.body() instanceof Select select)) {
      throw new Refusal(
          Finding.error(
                  Tag.UNSUPPORTED_SQL, "only a plain select can take a condition or sort fields")
              .at(parsed.sql(), parsed.statement().span())
              .withHelp("remove that parameter, or rewrite the statement as one select"));
    }
    if (dynamic.contains(Dynamic.CONDITION)) {
      condition(select, renderer);
    }
    if (dynamic.contains(Dynamic.SORT)) {
      sort(query.tail(), renderer);
    }
  }

  private static void condition(Select select, Renderer renderer) {
    Span where = select.clauses().where();
    if (select.where().isPresent()) {
      int keywordEnd = where.start() + "where".length();
      renderer.respell(new Span(where.start(), keywordEnd), _ -> "where (");
    }
    var before = new Piece.Text(select.where().isPresent() ? ") and (" : " where (");
    renderer.insert(where.end(), before, new Piece.Condition(), new Piece.Text(")"));
  }

  private static void sort(Tail tail, Renderer renderer) {
    if (tail.orderBy().isEmpty()) {
      renderer.insert(tail.orderSpan().end(), new Piece.Sort(" order by ", ""));
    } else {
      var keywords = new Span(tail.orderSpan().start(), tail.orderBy().getFirst().span().start());
      renderer.edit(keywords, _ -> List.of(new Piece.Text("order by "), new Piece.Sort("", ", ")));
    }
  }
}
