package io.shardsmith.processor.check.change;

import io.shardsmith.processor.check.proof.Choices;
import io.shardsmith.processor.check.proof.Proof;
import io.shardsmith.processor.check.resolve.Builtins;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.ForeignKey;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Assignment;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.ParsedSql;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A write to a replicated table runs again on every node, and must do the same on each. */
record ReplicatedWrite(Statement.Write write, Table table, ResolvedSql sql, WriteErrors errors) {
  /** The strings that PostgreSQL reads its clock for, when they become a time. */
  private static final Pattern CLOCK_WORD =
      Pattern.compile("\\s*(now|today|tomorrow|yesterday)\\b");

  void check(Schema schema, Proof proof) {
    requireSameValues();
    requireSameDefaults();
    requireSameRows(proof);
    schema.tables().stream().filter(Table::isSharded).forEach(this::requireNoOrphans);
  }

  private void requireSameValues() {
    varying(write, this::isStoredAsText)
        .ifPresent(expr -> {
          throw errors.varyingValue(expr.span());
        });
  }

  private void requireSameDefaults() {
    for (Column column : table.columns()) {
      if (column.defaultValue().filter(text -> varies(text, column)).isPresent()
          && takesDefault(column)) {
        throw errors.varyingDefault(write.target().span(), column);
      }
    }
  }

  /** What depends on the order in which a node happens to meet its rows. */
  private void requireSameRows(Proof proof) {
    Optional<Span> choice =
        switch (write) {
          case Statement.Change change when change.tail().cutsRows() ->
              Optional.of(change.tail().span());
          case Statement.Change change when !proof.changesOneRow(change) ->
              joinedValue().or(this::computedUniqueValue);
          case Statement.Insert insert
              when insert.conflict().isPresent()
                  && !(insert.source().body() instanceof QueryBody.Values)
                  && readsTable(insert) ->
              Optional.of(insert.source().span());
          default -> Optional.empty();
        };
    choice
        .or(() -> new Choices(sql).in(write))
        .ifPresent(span -> {
          throw errors.orderDependent(span);
        });
  }

  private static boolean readsTable(Statement.Insert insert) {
    return !insert.source().descendants(FromItem.class).isEmpty();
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
    List<Column> unique =
        Stream.concat(
                table.primaryKey().stream(),
                table.localIndexes().stream()
                    .filter(LocalIndex::unique)
                    .flatMap(i -> i.columns().stream()))
            .toList();
    return write.assignments().stream()
        .filter(
            set -> set.columns().stream().anyMatch(column -> WriteChecks.isAmong(column, unique)))
        .map(Assignment::value)
        .filter(value -> !value.descendants(Expr.ColumnRef.class).isEmpty())
        .map(Expr::span)
        .findFirst();
  }

  /** Only the nodes with a referring row would reject the write. */
  private void requireNoOrphans(Table sharded) {
    for (ForeignKey key : sharded.foreignKeys()) {
      boolean removesKey =
          (write instanceof Statement.Change change && change.isDelete())
              || WriteChecks.assigned(write).stream()
                  .anyMatch(c -> WriteChecks.isAmong(c, key.targetColumns()));
      if (removesKey && key.target().equals(table.name())) {
        throw errors.referencedRow(write.target().span(), table, sharded);
      }
    }
  }

  private boolean takesDefault(Column column) {
    boolean omitted =
        write instanceof Statement.Insert insert
            && (insert.columns().isEmpty()
                ? !column.inRecord()
                : insert.columns().stream().map(Identifier::name).noneMatch(column.name()::equals));
    return omitted
        || write.descendants(Expr.Literal.class).stream()
            .filter(literal -> literal.kind() == Expr.Literal.Kind.DEFAULT)
            .flatMap(literal -> sql.destination(literal).stream())
            .anyMatch(destination -> destination.column().equals(column));
  }

  private boolean isStoredAsText(Expr.Literal literal) {
    return sql.counterpart(literal).type().equals(Optional.of(SqlType.TEXT));
  }

  private static boolean varies(String defaultValue, Column column) {
    try {
      Statement parsed = ParsedSql.parse("select " + defaultValue).statement();
      return varying(parsed, _ -> column.type() == SqlType.TEXT).isPresent();
    } catch (Refusal notUnderstood) {
      return true;
    }
  }

  /** Nothing is known of a user's function, so it counts as varying. */
  private static Optional<Expr> varying(Node root, Predicate<Expr.Literal> isText) {
    return root.descendants(Expr.class).stream()
        .filter(expr ->
            switch (expr) {
              case Expr.Call call ->
                  Builtins.varies(call.name())
                      || Builtins.isStateful(call.name())
                      || !Builtins.isFunction(call.name());
              case Expr.Literal literal ->
                  literal.kind() == Expr.Literal.Kind.STRING
                      && CLOCK_WORD.matcher(literal.text().toLowerCase(Locale.ROOT)).lookingAt()
                      && !isText.test(literal);
              default -> false;
            })
        .findFirst();
  }
}
