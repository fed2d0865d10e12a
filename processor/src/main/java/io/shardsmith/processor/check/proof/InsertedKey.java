package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.KeyValue;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Refusal;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Statement;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where the rows of an insert get their shard key. */
record InsertedKey(Context context, Statement.Insert insert, Table table) {

  /** For each part of the key, its position among the inserted columns. */
  List<Integer> positions() {
    List<String> names = context.sql.insertedColumns(insert);
    List<Integer> positions =
        table.shardKey().stream().map(part -> names.indexOf(part.name())).toList();
    if (positions.contains(-1)) {
      throw new Refusal(context.errors.keyNotInserted(table, insert.target().span()));
    }
    return positions;
  }

  /** The key that every row gets, if it is known before the statement runs. */
  Optional<List<KeyValue>> fixed() {
    var key = new ArrayList<KeyValue>();
    for (int position : positions()) {
      Column column = table.shardKey().get(key.size());
      Optional<KeyValue> value =
          values(insert.source(), position, column).stream()
              .filter(v -> isStoredAsIs(v, column))
              .findFirst();
      if (value.isEmpty()) {
        return Optional.empty();
      }
      key.add(value.get());
    }
    return Optional.of(key);
  }

  /** The table of the source's own FROM whose bare key the rows get. */
  Optional<Source> copiedFrom() {
    List<Output> outputs = context.sql.outputs(insert.source());
    List<Attribute> selected =
        positions().stream().flatMap(i -> outputs.get(i).attribute().stream()).toList();
    return insert.source().select().stream()
        .flatMap(select -> context.sql.block(select).sources().stream())
        .filter(
            source -> selected.size() == table.shardKey().size() && source.key().equals(selected))
        .findFirst();
  }

  private List<KeyValue> values(QueryBody body, int position, Column column) {
    return switch (body) {
      case Query query when query.body() instanceof Select -> selected(query, position, column);
      case Query query -> values(query.body(), position, column);
      case Select select -> direct(context.sql.outputs(select).get(position).expr(), column);
      case QueryBody.SetOperation set ->
          values(set.left(), position, column).stream()
              .filter(values(set.right(), position, column)::contains)
              .toList();
      case QueryBody.Values rows -> {
        List<KeyValue> first = direct(rows.rows().getFirst().values().get(position), column);
        for (Expr.Row row : rows.rows()) {
          Expr value = row.values().get(position);
          if (!first.isEmpty() && !direct(value, column).equals(first)) {
            throw new Refusal(context.errors.severalKeysInserted(value.span()));
          }
        }
        yield first;
      }
    };
  }

  /** A selected column counts only if storing it cannot round or cut it. */
  private List<KeyValue> selected(Query query, int position, Column column) {
    Output output = context.sql.outputs(query).get(position);
    if (output.attribute().isEmpty()) {
      return direct(output.expr(), column);
    }
    boolean sameShape =
        output
            .typing()
            .origin()
            .map(origin -> origin.column())
            .filter(from -> from.length() <= column.length() && from.scale() <= column.scale())
            .filter(from -> from.type() != SqlType.DECIMAL || from.precision() > 0)
            .isPresent();
    return sameShape || column.type().isIntegral()
        ? context.summaries.of(query).values(new Term.Result(position))
        : List.of();
  }

  private List<KeyValue> direct(Expr value, Column column) {
    return context.terms.value(value, column.type()).stream().toList();
  }

  /**
   * The runtime checks that a parameter fits. A literal that was rounded would get a wrong token.
   */
  private static boolean isStoredAsIs(KeyValue value, Column column) {
    return Terms.fits(value.type(), column.type())
        && switch (value) {
          case KeyValue.Literal(_, BigDecimal number) ->
              column.precision() == 0 || number.scale() <= column.scale();
          case KeyValue.Literal(_, String text) ->
              text.codePointCount(0, text.length()) <= column.length();
          default -> true;
        };
  }
}
