package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.CodeBlock;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.KeyValue;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the expression for one method's route. */
final class RouteCode {
  private final GeneratedNames names;
  private final ValueCode values;
  private final StatementCode statement;

  RouteCode(GeneratedNames names, ValueCode values, StatementCode statement) {
    this.names = names;
    this.values = values;
    this.statement = statement;
  }

  /** The route of a statement that has been written, so that its lists have their positions. */
  CodeBlock of(Route route) {
    return route instanceof Route.Keys keys && keys.narrowed()
        ? CodeBlock.of("$L.narrowing($L)", plain(keys), positionsOf(keys.collection()))
        : plain(route);
  }

  private CodeBlock positionsOf(Parameter.Collection collection) {
    List<StatementCode.Argument> arguments = statement.arguments();
    return Calls.numbers(
        IntStream.range(0, arguments.size())
            .boxed()
            .filter(position ->
                arguments.get(position) instanceof StatementCode.Argument.Spliced(Piece.InList list)
                    && list.collection().equals(collection)
                    && !list.negated()));
  }

  private CodeBlock plain(Route route) {
    return switch (route) {
      case Route.Any _ -> call("any");
      case Route.Key key -> call("key", group(key.table()), tuple(key.key()));
      case Route.Keys keys ->
          call("keys", group(keys.table()), tuples(keys.collection(), keys.key()));
      case Route.SubKeys all ->
          all.collection()
              .map(collection ->
                  call("subKeysOfEach", group(all.table()), tuples(collection, all.key())))
              .orElseGet(() -> call("subKeys", group(all.table()), tuple(all.key())));
      case Route.Range range -> bounded(range);
      case Route.Index index when index.isByRoutedId() ->
          index
              .collection()
              .map(
                  collection -> call("ids", group(index.table()), tuples(collection, index.term())))
              .orElseGet(() -> call("id", group(index.table()), tuple(index.term())));
      case Route.Index index -> {
        CodeBlock constant = CodeBlock.of("$T.INDEX", names.index(index.index()));
        yield index
            .collection()
            .map(collection -> call("terms", constant, tuples(collection, index.term())))
            .orElseGet(() -> call("term", constant, tuple(index.term())));
      }
      case Route.AnyOf any -> combined("anyOf", any.routes());
      case Route.AllOf all -> combined("allOf", all.routes());
      case Route.Scatter scatter -> call("scatter", group(scatter.table()));
    };
  }

  private CodeBlock bounded(Route.Range range) {
    CodeBlock.Builder code = call("range", group(range.table())).toBuilder();
    for (Route.Bound bound : range.bounds()) {
      String method =
          switch (bound.operator()) {
            case ">=" -> "atLeast";
            case ">" -> "above";
            case "<=" -> "atMost";
            default -> "below";
          };
      code.add(".$L($L)", method, value(bound.value()));
    }
    return code.build();
  }

  private CodeBlock combined(String method, List<? extends Route> routes) {
    List<CodeBlock> parts = routes.stream().map(this::plain).toList();
    return CodeBlock.of("$T.$L$L", Spi.ROUTE, method, Calls.stacked(parts));
  }

  private CodeBlock group(Table table) {
    return CodeBlock.of("$T.GROUP", names.group(table));
  }

  private CodeBlock tuple(List<KeyValue> key) {
    return ValueCode.tuple(key.stream().map(this::value).toList());
  }

  private CodeBlock tuples(Parameter.Collection collection, List<KeyValue> key) {
    List<KeyValue.Member> whole =
        IntStream.range(0, collection.types().size())
            .mapToObj(component -> new KeyValue.Member(collection, component))
            .toList();
    return key.equals(whole)
        ? values.members(collection)
        : values.forEach(collection, "Keys", tuple(key));
  }

  private CodeBlock value(KeyValue value) {
    return switch (value) {
      case KeyValue.Argument argument -> values.scalar(argument.parameter());
      case KeyValue.Member member -> values.part(member.collection(), member.component());
      case KeyValue.Literal literal -> Literals.value(literal.value());
    };
  }

  private static CodeBlock call(String method, CodeBlock... arguments) {
    return CodeBlock.of("$T.$L($L)", Spi.ROUTE, method, CodeBlock.join(List.of(arguments), ", "));
  }
}
