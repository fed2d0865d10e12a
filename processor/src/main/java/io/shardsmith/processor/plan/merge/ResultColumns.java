package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;

import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A select's own columns, and after them the sort values that it does not select. */
final class ResultColumns {
  private final Subject subject;
  private final Select select;
  private final List<String> identities = new ArrayList<>();
  private final List<Term> hidden = new ArrayList<>();

  ResultColumns(Subject subject, Select select) {
    this.subject = subject;
    this.select = select;
    subject.sql().outputs(select).forEach(o -> identities.add(subject.identity(Term.of(o))));
  }

  /** The term's position, from 1. It is added if it is not selected. */
  int position(Term term) {
    String identity = subject.identity(term);
    if (!identities.contains(identity)) {
      identities.add(identity);
      hidden.add(term);
    }
    return identities.indexOf(identity) + 1;
  }

  SortKey sortKey(OrderItem item) {
    Term term = subject.term(item.expr());
    subject.requireNoRow(term);
    return SortKey.of(item, position(term), term);
  }

  int width() {
    return identities.size();
  }

  List<Term> hidden() {
    return hidden;
  }

  /** The insertion that adds the hidden columns to the select's text. */
  Map<Span, Template> insertion() {
    return insertion(concat());
  }

  /** The same, and then the values of the caller's sort fields from the first slot. */
  Map<Span, Template> insertionWithCallers() {
    return insertion(concat(new Piece.Gathered(0)));
  }

  private Map<Span, Template> insertion(Template last) {
    int end = select.clauses().items().end();
    Object[] columns = hidden.stream().map(term -> concat(", ", subject.render(term))).toArray();
    return Map.of(new Span(end, end), concat(concat(columns), last));
  }
}
