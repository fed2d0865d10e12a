package io.shardsmith.processor.plan.merge;

import static io.shardsmith.processor.plan.merge.Templates.concat;
import static io.shardsmith.processor.plan.merge.Templates.join;
import static io.shardsmith.processor.plan.merge.Templates.list;
import static io.shardsmith.processor.plan.merge.Templates.text;
import static java.util.Objects.requireNonNull;

import io.shardsmith.processor.check.proof.Proof;
import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.plan.Edits;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Renderer;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.sql.Cte;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.OrderItem;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Select;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The statement that is being planned, less the parts that gathered rows already stand for. */
final class Subject {
  private final ResolvedSql sql;
  private final Renderer renderer;
  private final boolean filtered;
  private final Set<Expr> sortKeys = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Node> gathered = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Span, Template> replacements = new HashMap<>();
  private final IdentityHashMap<Query, Cte> ctes = new IdentityHashMap<>();

  /** {@code filtered} tells that the caller adds a condition to the outermost select. */
  Subject(ResolvedSql sql, Renderer renderer, boolean filtered) {
    this.filtered = filtered;
    this.sql = sql;
    this.renderer = renderer;
    for (Node node : sql.statement().descendants(Node.class)) {
      List<OrderItem> order =
          switch (node) {
            case Query query -> query.tail().orderBy();
            case Expr.Call call -> call.order();
            case Select select ->
                sql.block(select).windows().stream().flatMap(w -> w.order().stream()).toList();
            default -> List.of();
          };
      order.forEach(item -> sortKeys.add(item.expr()));
      if (node instanceof Query query) {
        query.with().forEach(cte -> ctes.put(cte.query(), cte));
      }
    }
  }

  ResolvedSql sql() {
    return sql;
  }

  MergeErrors errors() {
    return new MergeErrors(sql.sql());
  }

  /** From now on, {@code rows} is written in the place of a query or of a table. */
  void gather(Node part, Template rows) {
    gathered.add(part);
    replace(part.span(), rows);
  }

  void replace(Span span, Template text) {
    replacements.put(span, text);
  }

  /** A proof of the statement as it now stands. */
  Proof proof() {
    return new Proof(sql, gathered);
  }

  /** Refuses a sort by a MariaDB enum that is left outside the gathered parts. */
  void requireNoSortByGatheredEnum() {
    for (Expr expr : live(sql.statement(), Expr.class)) {
      if (!term(expr).isPlain()) {
        throw errors().gatheredEnum(expr.span());
      }
    }
  }

  /** Whether a value is computed on with, and not just compared or returned. */
  boolean isOperand(Expr value) {
    return sql.statement().descendants(Expr.class).stream()
        .filter(expr -> !(expr instanceof Expr.Comparison))
        .flatMap(expr -> expr.children().stream())
        .anyMatch(child -> child.span().equals(value.span()));
  }

  void requireNoRow(Term gathered) {
    if (gathered.isRow()) {
      throw errors().gatheredRow(gathered.expr().orElseThrow().span());
    }
  }

  boolean isGathered(Node part) {
    return gathered.contains(part);
  }

  /** The parts of a node, and of the CTEs that it uses, leaving out what has been gathered. */
  <T extends Node> List<T> live(Node root, Class<T> type) {
    var found = new ArrayList<T>();
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    var pending = new ArrayDeque<Node>(List.of(root));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (seen.add(node) && !isGathered(node)) {
        if (type.isInstance(node)) {
          found.add(type.cast(node));
        }
        liveChildren(node).reversed().forEach(pending::push);
      }
    }
    return found;
  }

  /** A CTE counts as a part of what uses it, not of what declares it. */
  List<Node> liveChildren(Node node) {
    return switch (node) {
      case Query query -> query.children().stream().skip(query.with().size()).toList();
      case FromItem.TableRef ref
          when sql.source(ref).rows() instanceof Source.Rows.Computed(Query cte) ->
          List.of(cte);
      default -> node.children();
    };
  }

  List<Source> shardedTables(Node root) {
    return live(root, FromItem.TableRef.class).stream()
        .map(sql::source)
        .filter(Source::isShardedTable)
        .toList();
  }

  /** What an expression stands for, through an alias or a position. */
  Term term(Expr expr) {
    Term term =
        sql.aliased(expr)
            .map(Term::of)
            .orElseGet(() ->
                new Term(
                    Optional.of(expr), sql.attribute(expr), sql.typing(expr), Term.Form.PLAIN));
    return sortKeys.contains(expr) ? term.sorted() : term;
  }

  /** Equal for two terms only if they are the same value. */
  String identity(Term term) {
    String position = term.form().name();
    if (term.attribute().isPresent()) {
      return position + identity(term.attribute().get());
    }
    Expr expr = term.expr().orElseThrow();
    var text = new StringBuilder(position);
    int at = expr.span().start();
    for (Expr.Atom atom : atomsInOrder(expr)) {
      text.append(normalized(at, atom.span().start()));
      at = atom.span().end();
      text.append(
          sql.attribute(atom)
              .map(this::identity)
              .orElse(sql.sql().substring(atom.span().start(), at)));
    }
    return text.append(normalized(at, expr.span().end())).toString();
  }

  private static List<Expr.Atom> atomsInOrder(Expr expr) {
    return expr.descendants(Expr.Atom.class).stream()
        .sorted(Comparator.comparingInt(atom -> atom.span().start()))
        .toList();
  }

  private String identity(Attribute attribute) {
    Source source = attribute.source();
    return "\0"
        + sql.sources().indexOf(source)
        + attribute.name()
        + source.attributes().indexOf(attribute)
        + "\0";
  }

  private String normalized(int start, int end) {
    String text = sql.sql().substring(start, Math.max(start, end));
    return text.contains("'") ? text : text.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
  }

  Template render(Span span) {
    return render(span, Map.of());
  }

  Template render(Span span, Map<Span, Template> more) {
    return Template.of(dialect -> {
      var pieces = new HashMap<Span, List<Piece>>();
      replacements.forEach((place, text) -> pieces.put(place, text.in(dialect)));
      more.forEach((place, text) -> pieces.put(place, text.in(dialect)));
      return renderer.render(span, dialect, pieces);
    });
  }

  /** A term as an item of its own block's select list. */
  Template render(Term term) {
    Template value =
        term.expr()
            .map(this::withoutAliases)
            .orElseGet(() -> render(term.attribute().orElseThrow()));
    return term.form().of(value);
  }

  private Template withoutAliases(Expr expr) {
    var aliases = new HashMap<Span, Template>();
    for (Expr.ColumnRef name : expr.parts(Expr.ColumnRef.class)) {
      sql.aliased(name)
          .ifPresent(o -> aliases.put(name.span(), concat("(", render(Term.of(o)), ")")));
    }
    return render(expr.span(), aliases);
  }

  private Template render(Attribute column) {
    Source source = column.source();
    if (source.attributes().stream().filter(other -> other.name().equals(column.name())).count() > 1
        || column.name().isEmpty()) {
      throw errors().unnamedColumn(source.item().span());
    }
    return text(dialect -> Edits.column(column, sql, dialect));
  }

  /**
   * The WITH clause that some nodes need, for the CTEs that are not declared inside {@code body}.
   */
  Template with(List<? extends Node> users, Node body) {
    List<Cte> needed =
        users.stream()
            .flatMap(user -> live(user, FromItem.TableRef.class).stream())
            .flatMap(ref -> liveChildren(ref).stream())
            .map(query -> requireNonNull(ctes.get(query)))
            .filter(cte -> !body.span().to(cte.query().span()).equals(body.span()))
            .collect(
                Collectors.toMap(
                    cte -> cte.query().span().start(), cte -> cte, (a, _) -> a, TreeMap::new))
            .values()
            .stream()
            .toList();
    List<Cte> outermost =
        needed.stream().filter(cte -> needed.stream().noneMatch(o -> declares(o, cte))).toList();
    if (outermost.isEmpty()) {
      return concat();
    }
    if (outermost.stream().map(cte -> cte.name().name()).distinct().count() < outermost.size()) {
      throw errors().hiddenCte(outermost.getLast().name().span());
    }
    return concat(
        outermost.stream().anyMatch(Cte::recursive) ? "with recursive " : "with ",
        list(outermost.stream().map(this::declaration).toList()),
        " ");
  }

  private static boolean declares(Cte outer, Cte inner) {
    Span span = outer.query().span();
    return span.start() < inner.name().span().start() && inner.name().span().end() < span.end();
  }

  private Template declaration(Cte cte) {
    return concat(render(cte.name().span().to(cte.query().span())), ")");
  }

  /** A query's body as a statement of its own, without its ORDER BY and LIMIT. */
  Template body(Query query, Map<Span, Template> more) {
    Template with = with(List.of(query), query.body());
    return query.body() instanceof Select select
        ? concat(with, block(select, more, List.of()))
        : concat(with, render(query.body().span(), more));
  }

  /** A select, with more conditions on its rows. */
  Template block(Select select, Map<Span, Template> more, List<Template> conditions) {
    Span span = select.span();
    return concat(
        render(new Span(span.start(), select.clauses().from().end()), more),
        where(select, conditions),
        render(new Span(select.clauses().where().end(), span.end())));
  }

  /** A select's WHERE clause, with any caller's condition and then these. */
  Template where(Select select, List<Template> conditions) {
    var all = new ArrayList<Template>();
    select.where().ifPresent(own -> all.add(render(own.span())));
    if (filtered) {
      all.add(concat(new Piece.Condition()));
    }
    all.addAll(conditions);
    return switch (all.size()) {
      case 0 -> concat();
      case 1 -> concat(" where ", all.getFirst());
      default -> concat(" where (", join(") and (", all), ")");
    };
  }

  /** A query as a statement of its own. */
  Template statement(Query query) {
    Span span = query.with().isEmpty() ? query.span() : afterWith(query);
    return concat(with(List.of(query), query.body()), render(span));
  }

  private Span afterWith(Query query) {
    int closing = sql.sql().indexOf(')', query.with().getLast().query().span().end());
    return query.body() instanceof Query
        ? new Span(closing + 1, query.span().end())
        : new Span(query.body().span().start(), query.span().end());
  }
}
