package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Suggestions;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.SqlText.Placeholder;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** The wording for SQL that does not fit the model or the method. */
record NameErrors(String sql) {

  Refusal unknownTable(Identifier name, Collection<String> choices) {
    return error(
        Tag.UNKNOWN_TABLE,
        name.span(),
        "there is no table " + name.name(),
        Suggestions.help(name.name(), choices, "tables"));
  }

  Refusal unknownQualifier(Identifier name, Collection<String> choices) {
    return error(
        Tag.UNKNOWN_TABLE,
        name.span(),
        "no table is called " + name.name() + " here",
        Suggestions.help(name.name(), choices, "tables in scope"));
  }

  Refusal repeatedName(Span span, String name) {
    return error(
        Tag.SQL_SYNTAX, span, "the name " + name + " is given twice", "give one another name");
  }

  Refusal unknownColumn(Identifier name, List<Source> sources) {
    List<String> choices =
        sources.stream()
            .flatMap(source -> source.attributes().stream())
            .map(Attribute::name)
            .filter(choice -> !choice.isEmpty() && !choice.startsWith(Table.RESERVED_PREFIX))
            .distinct()
            .toList();
    String of =
        sources.size() == 1
            ? " of "
                + sources.getFirst().table().map(t -> t.name()).orElse(sources.getFirst().name())
            : " in scope";
    Finding finding =
        Finding.error(Tag.UNKNOWN_COLUMN, "there is no column " + name.name())
            .at(sql, name.span())
            .withHelp(Suggestions.help(name.name(), choices, "columns" + of));
    return new Refusal(name.quoted() ? finding.withHelp("text goes in single quotes") : finding);
  }

  Refusal ambiguousColumn(Identifier name, List<String> tables) {
    return error(
        Tag.UNKNOWN_COLUMN,
        name.span(),
        "the column " + name.name() + " is ambiguous",
        "name its table, or give it another alias: it is in " + String.join(" and ", tables));
  }

  Refusal notAResultColumn(Expr key, int count) {
    return error(
        Tag.UNKNOWN_COLUMN,
        key.span(),
        "this is none of the result's " + count + " columns",
        "write the name of a result column, or its position from 1");
  }

  Refusal unknownWindow(Identifier name) {
    return error(
        Tag.SQL_SYNTAX,
        name.span(),
        "there is no window " + name.name(),
        "define it in a window clause");
  }

  Refusal unknownParameter(Placeholder placeholder, Collection<String> choices) {
    return error(
        Tag.UNKNOWN_PARAMETER,
        placeholder.span(),
        "the method has no parameter " + placeholder.path(),
        Suggestions.help(placeholder.path(), choices, "parameters"));
  }

  Refusal misplacedCollection(Placeholder placeholder) {
    return error(
        Tag.TYPE_MISMATCH,
        placeholder.span(),
        ":" + placeholder.path() + " is a collection, and one value is needed here",
        "write in (:" + placeholder.path() + ")");
  }

  Refusal mismatch(Span span, SqlType actual, SqlType expected) {
    return error(
        Tag.TYPE_MISMATCH,
        span,
        "this is " + word(actual) + ", and " + word(expected) + " is needed here",
        "change the parameter's type, or cast the value");
  }

  Refusal wrongCount(Span span, int actual, int expected) {
    return error(
        Tag.TYPE_MISMATCH,
        span,
        "this has " + actual + (actual == 1 ? " value" : " values") + ", not " + expected,
        "give both sides the same number of columns");
  }

  Refusal nullInNotNull(Span span, String column) {
    return error(
        Tag.TYPE_MISMATCH,
        span,
        "the column " + column + " cannot be null",
        "store a value, or mark the component @Nullable");
  }

  Refusal unknownFunction(Expr.Call call) {
    return error(
        Tag.UNSUPPORTED_SQL,
        call.span(),
        call.name() + " is not built in, so it could read any table",
        Suggestions.nearest(call.name(), Builtins.functionNames())
                .map(near -> "did you mean " + near + "? If it")
                .orElse("if it")
            + " is your own and reads no sharded table, list it in @ShardedDatabase(functions = ...)");
  }

  Refusal nodeState(Expr.Call call) {
    return error(
        Tag.UNSUPPORTED_SQL,
        call.span(),
        call.name() + " reads or changes the state of one node",
        "compute the value in Java and pass it as a parameter, or mark the method @Unchecked");
  }

  Refusal misplacedStar(Span span) {
    return error(
        Tag.UNSUPPORTED_SQL, span, "the columns of this * cannot be listed", "name the columns");
  }

  Refusal outerAggregate(Expr.Call call) {
    return error(
        Tag.UNSUPPORTED_SQL,
        call.span(),
        "this aggregate names only columns of an outer query, and so belongs to that query",
        "move it out of the subquery");
  }

  Refusal otherTableAssigned(Expr.ColumnRef column, String target) {
    return error(
        Tag.UNSUPPORTED_SQL,
        column.span(),
        "a statement can change only its first table, " + target,
        "give each table its own statement");
  }

  Refusal tooMany(Span span, String what, int limit) {
    return error(
        Tag.UNSUPPORTED_SQL,
        span,
        "the statement has more than " + limit + " " + what,
        "split it into smaller ones");
  }

  private Refusal error(Tag tag, Span span, String problem, String help) {
    return new Refusal(Finding.error(tag, problem).at(sql, span).withHelp(help));
  }

  private static String word(SqlType type) {
    return type.name().toLowerCase(Locale.ROOT);
  }
}
