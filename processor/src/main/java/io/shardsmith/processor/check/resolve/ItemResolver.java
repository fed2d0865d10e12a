package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns a select list or a {@code returning} into result columns. */
record ItemResolver(Resolver resolver, Scope scope) {
  static final int MAX_COLUMNS = 1600;

  List<Output> resolve(List<SelectItem> items) {
    var outputs = new ArrayList<Output>();
    for (SelectItem item : items) {
      if (item.expr() instanceof Expr.Star star && item.alias().isEmpty()) {
        outputs.addAll(expand(star));
      } else {
        Typing typing = resolver.expressions.resolve(item.expr(), scope);
        Optional<String> name =
            item.alias().map(Identifier::name).or(() -> impliedName(item.expr()));
        outputs.add(new Output(name, item.expr(), resolver.result.attribute(item.expr()), typing));
      }
      if (outputs.size() > MAX_COLUMNS) {
        throw resolver.errors.tooMany(item.span(), "result columns", MAX_COLUMNS);
      }
    }
    return List.copyOf(outputs);
  }

  private static Optional<String> impliedName(Expr expr) {
    return expr instanceof Expr.ColumnRef column
        ? Optional.of(column.name().name())
        : Optional.empty();
  }

  private List<Output> expand(Expr.Star star) {
    List<Source> sources =
        star.qualifier()
            .map(name -> List.of(scope.source(name, resolver.errors)))
            .orElse(scope.sources());
    List<Attribute> columns =
        star.qualifier().isPresent()
            ? sources.getFirst().starred()
            : scope.columns().stream().filter(c -> c.source().starred().contains(c)).toList();
    if (columns.isEmpty() || sources.stream().anyMatch(Source::isOpen)) {
      throw resolver.errors.misplacedStar(star.span());
    }
    for (Attribute column : columns) {
      // Such a column can only be selected by its source's own star.
      boolean unnameable =
          column.name().isEmpty() || column.source().named(column.name()).size() > 1;
      if (unnameable && !columns.containsAll(column.source().attributes())) {
        throw resolver.errors.misplacedStar(star.span());
      }
    }
    resolver.result.stars.put(star, columns);
    resolver.result.used.addAll(columns);
    return columns.stream()
        .map(c ->
            new Output(
                Optional.of(c.name()).filter(n -> !n.isEmpty()), star, Optional.of(c), c.typing()))
        .toList();
  }
}
