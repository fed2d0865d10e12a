package io.shardsmith.processor.plan;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.Builtins;
import io.shardsmith.processor.check.resolve.Parameters;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.check.resolve.Typing;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The changes that every statement gets on its way to a database: parameters, names and stars. */
public final class Edits {
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

  private Edits() {}

  static Renderer ofUnchecked(SqlText text, Parameters parameters) {
    return ofText(text, parameters, Map.of());
  }

  static Renderer of(ResolvedSql sql) {
    var uses = new HashMap<Span, Use>();
    for (Expr.Param param : sql.statement().descendants(Expr.Param.class)) {
      uses.put(param.span(), new Use(sql.counterpart(param), sql.destination(param)));
    }
    Renderer renderer = ofText(sql.parsed().text(), sql.parameters(), uses);
    for (Identifier name : sql.parsed().identifiers()) {
      renderer.respell(
          name.span(),
          dialect -> name.quoted() ? dialect.quote(name.name()) : bare(name.name(), dialect));
    }
    EventualReads.redirect(sql, renderer);
    for (Expr.Call call : sql.statement().descendants(Expr.Call.class)) {
      sql.attribute(call)
          .ifPresent(
              folded -> renderer.respell(call.span(), dialect -> column(folded, sql, dialect)));
      if (sql.folded(call).orElse(null) instanceof Parameter.Value folded) {
        renderer.edit(call.span(), _ -> List.of(new Piece.Bind(folded, Optional.empty(), false)));
      }
    }
    for (Expr.Star star : sql.statement().descendants(Expr.Star.class)) {
      if (!sql.expansion(star).isEmpty()) {
        renderer.respell(
            star.span(), dialect -> spaced(sql.sql(), star.span(), columns(star, sql, dialect)));
      }
    }
    return renderer;
  }

  /** A name of a table, a column or an alias, quoted if the dialect needs it. */
  public static String name(String name, Dialect dialect) {
    return PLAIN_NAME.matcher(name).matches() ? bare(name, dialect) : dialect.quote(name);
  }

  /** A column, with the name of its source. */
  public static String column(Attribute column, ResolvedSql sql, Dialect dialect) {
    if (column.source().item() instanceof FromItem.Join full) {
      return sql.using(full).stream()
          .filter(pair -> pair.left().name().equals(column.name()))
          .map(
              pair -> column(pair.left(), sql, dialect) + ", " + column(pair.right(), sql, dialect))
          .collect(joining("", "coalesce(", ")"));
    }
    return name(column.source().name(), dialect) + "." + name(column.name(), dialect);
  }

  private static String bare(String name, Dialect dialect) {
    return Builtins.isReserved(name, dialect) ? dialect.quote(name) : name;
  }

  /** What a parameter is compared with or stored in. */
  private record Use(Typing counterpart, Optional<Typing.Origin> destination) {}

  private static Renderer ofText(SqlText text, Parameters parameters, Map<Span, Use> uses) {
    var renderer = new Renderer(text.sql(), text.span());
    text.respellings()
        .forEach(respelling -> renderer.respell(respelling.span(), respelling.text()));
    for (SqlText.Placeholder placeholder : text.placeholders()) {
      Optional<Use> use = Optional.ofNullable(uses.get(placeholder.span()));
      Optional<Typing> counterpart = use.map(Use::counterpart);
      Parameter parameter = parameters.get(placeholder.path());
      Span span = placeholder.span();
      Piece piece =
          switch (parameter) {
            case Parameter.Value value ->
                new Piece.Bind(
                    value,
                    use.flatMap(Use::destination)
                        .map(to -> new Piece.Target(to.table(), to.column())),
                    isInferred(List.of(value.type()), counterpart));
            case Parameter.Collection collection -> {
              SqlText.Membership test = placeholder.membership().orElseThrow();
              span = test.span();
              yield new Piece.InList(
                  test.lowered() ? collection.asFolded() : collection,
                  test.negated(),
                  isInferred(collection.types(), counterpart));
            }
          };
      // In limit:n the driver's $1 would become a part of the keyword.
      String before = text.sql().substring(Math.max(0, span.start() - 1), span.start());
      boolean touches =
          before.chars().anyMatch(c -> Character.isLetterOrDigit(c) || c == '_' || c == '?');
      renderer.edit(span, _ -> List.of(new Piece.Text(touches ? " " : ""), piece));
    }
    return renderer;
  }

  /** PostgreSQL compares a varchar with neither JSON nor a type of the user's own. */
  private static boolean isInferred(List<SqlType> types, Optional<Typing> counterpart) {
    return types.equals(List.of(SqlType.TEXT))
        && counterpart
            .filter(c -> c.isVendorTyped() || c.type().equals(Optional.of(SqlType.JSON)))
            .isPresent();
  }

  /** Only a stored table has columns to hide, and only its own star reaches an unnamed column. */
  private static String columns(Expr.Star star, ResolvedSql sql, Dialect dialect) {
    List<Attribute> columns = sql.expansion(star);
    boolean alone =
        star.qualifier().isEmpty()
            && columns.stream().map(Attribute::source).distinct().count() == 1
            && sql.parent(columns.getFirst().source().item()).isEmpty();
    var parts = new ArrayList<String>();
    for (Attribute column : columns) {
      Source source = column.source();
      boolean whole =
          source.rows() instanceof Source.Rows.Computed
              && Collections.indexOfSubList(columns, source.attributes()) >= 0;
      if (source.name().isEmpty()) {
        parts.add(column(column, sql, dialect) + " as " + name(column.name(), dialect));
      } else if (!whole) {
        parts.add(alone ? name(column.name(), dialect) : column(column, sql, dialect));
      } else if (column.equals(source.attributes().getFirst())) {
        parts.add(name(source.name(), dialect) + ".*");
      }
    }
    return String.join(", ", parts);
  }

  /** A star needs no blanks around it, but names do. */
  private static String spaced(String sql, Span span, String text) {
    boolean before = Character.isLetter(sql.charAt(span.start() - 1));
    boolean after = span.end() < sql.length() && Character.isLetter(sql.charAt(span.end()));
    return (before ? " " : "") + text + (after ? " " : "");
  }
}
