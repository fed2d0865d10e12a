package io.shardsmith.processor.check.change;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Refusal;

/** The wording for a write that would leave the cluster wrong. */
record WriteErrors(String sql) {

  Refusal keyUpdate(Expr.ColumnRef column, Table table) {
    return error(
        Tag.SHARD_KEY_UPDATE,
        column.span(),
        column.name().name()
            + " is in the shard key of "
            + table.name()
            + ", and cannot be assigned",
        "leave it out; to give a row another key, use @ChangeKey");
  }

  Refusal conflictOnTerm(Span span, Table table) {
    return error(
        Tag.UNSUPPORTED_SQL,
        span,
        table.name() + " has a global index, so one node cannot see every conflict",
        "write on conflict with the columns of the primary key, or use an @Upsert method");
  }

  Refusal idUpdateBesideTerm(Expr.ColumnRef column) {
    return error(
        Tag.UNSUPPORTED_SQL,
        column.span(),
        "a write that changes a global index cannot also assign the id " + column.name().name(),
        "assign the id in another statement");
  }

  Refusal routedIdWrite(Span span, Column id) {
    return error(
        Tag.UNSUPPORTED_SQL,
        span,
        "a @Query cannot give a value to " + id.name() + ", which is a routed id",
        "use an @Insert or @Upsert method, which makes the id from the shard key");
  }

  Refusal unfoldable(Span span, Column column) {
    return error(
        Tag.UNSUPPORTED_SQL,
        span,
        column.name() + " is in a case-insensitive index, so its value must come from Java",
        "give it a parameter, null, or in an upsert excluded." + column.name());
  }

  Refusal copiesCouldDiffer(Span span, String obstacle) {
    return new Refusal(
        Finding.error(
                Tag.UNSUPPORTED_SQL, "this could differ between the copies of a replicated table")
            .at(sql, span)
            .withNote(
                "it depends on a clock, on chance, on your function or on the order of rows, and the rows of "
                    + obstacle
                    + " cannot be copied instead")
            .withHelp(
                "pass values as parameters, leave none to a default, and choose rows by their primary key"));
  }

  Refusal referencedRow(Span span, Table table, Table referring) {
    return error(
        Tag.UNENFORCEABLE_FOREIGN_KEY,
        span,
        "only some nodes would reject this, since "
            + referring.name()
            + " has a foreign key to "
            + table.name(),
        "keep the row and mark it as retired, or drop the foreign key");
  }

  private Refusal error(Tag tag, Span span, String problem, String help) {
    return new Refusal(Finding.error(tag, problem).at(sql, span).withHelp(help));
  }
}
