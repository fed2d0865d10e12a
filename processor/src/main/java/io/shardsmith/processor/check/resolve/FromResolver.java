package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.check.resolve.ResolvedSql.UsingPair;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.sql.Cte;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.QueryBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the sources of one FROM clause, and the scope that they form. */
record FromResolver(Resolver resolver) {
  static final int MAX_SOURCES = 500;
  static final int MAX_JOINED = 61;

  /** What a part of the clause brings into scope. */
  private record Part(List<Source> sources, List<Attribute> columns) {}

  Scope resolve(List<FromItem> from, Scope outer) {
    Scope scope = outer.inner();
    for (FromItem item : from) {
      Part part = item(item, scope, outer, false);
      scope = scope.with(part.sources(), part.columns());
    }
    return scope;
  }

  /**
   * Resolves one item.
   *
   * @param left what is to its left, which only a lateral item can see
   * @param padded whether an outer join can leave it out of a row
   */
  private Part item(FromItem item, Scope left, Scope outer, boolean padded) {
    Source source;
    switch (item) {
      case FromItem.Join join -> {
        return join(join, left, outer, padded);
      }
      case FromItem.TableRef ref -> source = named(ref, padded);
      case FromItem.Derived derived -> {
        List<Output> outputs = resolver.query(derived.query(), derived.lateral() ? left : outer);
        source =
            new Source(item, derived.alias().name(), new Source.Rows.Computed(derived.query()));
        addColumns(source, outputs, derived.columns(), padded);
      }
      case FromItem.FunctionRows function -> source = function(function, left);
    }
    register(source, left);
    return new Part(List.of(source), source.attributes());
  }

  private void register(Source source, Scope left) {
    var span = source.item().span();
    if (left.sources().stream().anyMatch(other -> other.name().equals(source.name()))) {
      throw resolver.errors.repeatedName(span, source.name());
    }
    if (left.sources().size() >= MAX_JOINED) {
      throw resolver.errors.tooMany(span, "tables in one FROM", MAX_JOINED);
    }
    if (resolver.result.sources.size() >= MAX_SOURCES) {
      throw resolver.errors.tooMany(span, "uses of tables", MAX_SOURCES);
    }
    resolver.result.sources.add(source);
    resolver.result.sourceByItem.put(source.item(), source);
  }

  private Source named(FromItem.TableRef ref, boolean padded) {
    Optional<Cte> cte = resolver.ctes.named(ref.name().name());
    if (cte.isPresent()) {
      return cte(ref, cte.get(), padded);
    }
    Table table = resolver.schema.table(ref.name().name()).orElseThrow(() -> unknown(ref));
    var source = new Source(ref, ref.exposedName().name(), new Source.Rows.Stored(table));
    table.columns().forEach(c -> source.add(c.name(), Typing.of(table, c).orNull(padded)));
    return source;
  }

  private Source cte(FromItem.TableRef ref, Cte cte, boolean padded) {
    String name = ref.exposedName().name();
    if (resolver.ctes.isFinished(cte)) {
      var source = new Source(ref, name, new Source.Rows.Computed(cte.query()));
      addColumns(source, resolver.result.outputs(cte.query()), cte.columns(), padded);
      return source;
    }
    QueryBody anchor = cte.query().body();
    while (anchor instanceof QueryBody.SetOperation set) {
      anchor = set.left();
    }
    List<Output> outputs = resolver.result.outputs(anchor);
    if (outputs.isEmpty() || !(cte.query().body() instanceof QueryBody.SetOperation)) {
      throw unknown(ref);
    }
    var source = new Source(ref, name, new Source.Rows.Recursion(cte.query()));
    addColumns(source, outputs, cte.columns(), true);
    return source;
  }

  private RuntimeException unknown(FromItem.TableRef ref) {
    Stream<String> tables = resolver.schema.tables().stream().map(Table::name);
    Stream<String> ctes = resolver.ctes.names().stream().filter(n -> !n.equals(ref.name().name()));
    return resolver.errors.unknownTable(ref.name(), Stream.concat(ctes, tables).toList());
  }

  private void addColumns(
      Source source, List<Output> outputs, List<Identifier> names, boolean padded) {
    if (names.size() > outputs.size()) {
      throw resolver.errors.wrongCount(
          names.getFirst().span().to(names.getLast().span()), names.size(), outputs.size());
    }
    for (int i = 0; i < outputs.size(); i++) {
      Output output = outputs.get(i);
      String name = i < names.size() ? names.get(i).name() : output.name().orElse("");
      source.add(name, output.typing().orNull(padded));
    }
  }

  private Source function(FromItem.FunctionRows function, Scope left) {
    resolver.expressions.resolve(function.call(), left);
    String name = function.alias().map(Identifier::name).orElse(function.call().name());
    var source = new Source(function, name, new Source.Rows.Function(function.columns().isEmpty()));
    function.columns().forEach(column -> source.add(column.name(), Typing.UNKNOWN));
    return source;
  }

  private Part join(FromItem.Join join, Scope before, Scope outer, boolean padded) {
    resolver.result.parents.put(join.left(), join);
    resolver.result.parents.put(join.right(), join);
    Part left = item(join.left(), before, outer, padded || join.kind().padsLeft());
    Scope beside = before.with(left.sources(), left.columns());
    Part right = item(join.right(), beside, outer, padded || join.kind().padsRight());

    List<Source> sources =
        Stream.concat(left.sources().stream(), right.sources().stream()).toList();
    var columns = new ArrayList<>(left.columns());
    columns.addAll(right.columns());
    var pairs = new ArrayList<UsingPair>();
    for (Identifier name : join.using()) {
      var pair = new UsingPair(usingColumn(left, name), usingColumn(right, name));
      if (!columns.remove(pair.left()) || !columns.remove(pair.right())) {
        throw resolver.errors.repeatedName(name.span(), name.name());
      }
      resolver.checks.requireCompatible(name.span(), pair.right().typing(), pair.left().typing());
      columns.add(pairs.size(), merged(join, pair));
      pairs.add(pair);
    }
    resolver.result.using.put(join, pairs);
    Scope scope = outer.inner().with(sources, columns);
    join.on().ifPresent(on -> resolver.expressions.resolve(on, scope));
    return new Part(sources, columns);
  }

  private Attribute usingColumn(Part side, Identifier name) {
    Attribute column =
        Scope.among(side.columns(), name, resolver.errors)
            .orElseThrow(() -> resolver.errors.unknownColumn(name, side.sources()));
    resolver.result.used.add(column);
    return column;
  }

  private static Attribute merged(FromItem.Join join, UsingPair pair) {
    return switch (join.kind()) {
      case INNER, LEFT -> pair.left();
      case RIGHT -> pair.right();
      case FULL ->
          new Source(join, "", new Source.Rows.Implied())
              .add(
                  pair.left().name(),
                  Typing.of(pair.left().typing().or(pair.right().typing()).type(), true));
    };
  }
}
