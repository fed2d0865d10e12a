package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.FromItem;
import io.shardsmith.processor.sql.Identifier;
import io.shardsmith.processor.sql.Node;
import io.shardsmith.processor.sql.ParsedSql;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.QueryBody;
import io.shardsmith.processor.sql.Select;
import io.shardsmith.processor.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A statement, and what each of its names means. Only this package fills it in. */
public final class ResolvedSql {

  /** Two columns that a join's {@code using} compares. */
  public record UsingPair(Attribute left, Attribute right) {}

  /**
   * The values of one row of an insert, or of one of its selects.
   *
   * @param end where a further value would go
   */
  public record InsertedRow(List<Expr> values, int end) {}

  private final ParsedSql parsed;
  private final Parameters parameters;

  final IdentityHashMap<Expr, Attribute> attributes = new IdentityHashMap<>();
  final IdentityHashMap<Expr, Output> aliased = new IdentityHashMap<>();
  final Set<Expr> contested = Collections.newSetFromMap(new IdentityHashMap<>());
  final IdentityHashMap<Expr, Typing> typings = new IdentityHashMap<>();
  final IdentityHashMap<Expr, Typing> counterparts = new IdentityHashMap<>();
  final IdentityHashMap<Expr, Typing.Origin> destinations = new IdentityHashMap<>();
  final IdentityHashMap<Expr.Star, List<Attribute>> stars = new IdentityHashMap<>();
  final IdentityHashMap<Node, List<Output>> outputs = new IdentityHashMap<>();
  final IdentityHashMap<Node, Block> blocks = new IdentityHashMap<>();
  final IdentityHashMap<FromItem, Source> sourceByItem = new IdentityHashMap<>();
  final IdentityHashMap<FromItem, FromItem.Join> parents = new IdentityHashMap<>();
  final IdentityHashMap<FromItem.Join, List<UsingPair>> using = new IdentityHashMap<>();
  final IdentityHashMap<Expr, Parameter> folded = new IdentityHashMap<>();
  final List<Source> sources = new ArrayList<>();
  final Set<Attribute> used = new LinkedHashSet<>();

  ResolvedSql(ParsedSql parsed, Parameters parameters) {
    this.parsed = parsed;
    this.parameters = parameters;
  }

  public ParsedSql parsed() {
    return parsed;
  }

  public Statement statement() {
    return parsed.statement();
  }

  public String sql() {
    return parsed.sql();
  }

  public Parameters parameters() {
    return parameters;
  }

  /** The column of a source that the expression is a bare reference to. */
  public Optional<Attribute> attribute(Expr expr) {
    return Optional.ofNullable(attributes.get(expr));
  }

  /** The result column that a name or a position in a group by, having or order by stands for. */
  public Optional<Output> aliased(Expr expr) {
    return Optional.ofNullable(aliased.get(expr));
  }

  /**
   * Whether a name may mean another value than its column had in the FROM: an alias, or a new one.
   */
  public boolean isContested(Expr expr) {
    return contested.contains(expr);
  }

  /** The column that the expression is on every database, directly or through an alias. */
  public Optional<Attribute> certainAttribute(Expr expr) {
    return isContested(expr)
        ? Optional.empty()
        : attribute(expr).or(() -> aliased(expr).flatMap(Output::attribute));
  }

  public Typing typing(Expr expr) {
    return typings.getOrDefault(expr, Typing.UNKNOWN);
  }

  /** What a value is compared with, or stored in. */
  public Typing counterpart(Expr value) {
    return counterparts.getOrDefault(value, Typing.UNKNOWN);
  }

  /** The parameter that Java folds in place of this call of {@code lower}. */
  public Optional<Parameter> folded(Expr call) {
    return Optional.ofNullable(folded.get(call));
  }

  /** The names of the columns that an insert lists, or else of the record's. */
  public List<String> insertedColumns(Statement.Insert insert) {
    return insert.columns().isEmpty()
        ? source(insert.target()).starred().stream().map(Attribute::name).toList()
        : insert.columns().stream().map(Identifier::name).toList();
  }

  public List<InsertedRow> insertedRows(Statement.Insert insert) {
    return rows(insert.source()).toList();
  }

  private Stream<InsertedRow> rows(QueryBody body) {
    return switch (body) {
      case Query query -> rows(query.body());
      case QueryBody.SetOperation set -> Stream.concat(rows(set.left()), rows(set.right()));
      case QueryBody.Values values ->
          values.rows().stream().map(row -> new InsertedRow(row.values(), row.span().end() - 1));
      case Select select ->
          Stream.of(
              new InsertedRow(
                  outputs(select).stream().map(Output::expr).toList(),
                  select.clauses().items().end()));
    };
  }

  /** The column that a write stores the expression in. */
  public Optional<Typing.Origin> destination(Expr expr) {
    return Optional.ofNullable(destinations.get(expr));
  }

  /** The columns of a {@code *} in a select list; none for the star of {@code count(*)}. */
  public List<Attribute> expansion(Expr.Star star) {
    return stars.getOrDefault(star, List.of());
  }

  /** The result of a query, of a part of one, or of a write's {@code returning}. */
  public List<Output> outputs(Node node) {
    return outputs.getOrDefault(node, List.of());
  }

  /** The block of a select or of a write. */
  public Block block(Node node) {
    return Objects.requireNonNull(blocks.get(node));
  }

  /** Whether a select makes one row of each group, or of all its rows. */
  public boolean isGrouped(Select select) {
    return !select.groupBy().isEmpty()
        || select.having().isPresent()
        || !block(select).aggregates().isEmpty();
  }

  /** The source for anything in a FROM but a join. */
  public Source source(FromItem item) {
    return Objects.requireNonNull(sourceByItem.get(item));
  }

  /** Every source of the statement. */
  public List<Source> sources() {
    return Collections.unmodifiableList(sources);
  }

  /** The join that has this as one side. */
  public Optional<FromItem.Join> parent(FromItem item) {
    return Optional.ofNullable(parents.get(item));
  }

  public List<UsingPair> using(FromItem.Join join) {
    return using.getOrDefault(join, List.of());
  }

  /** The names of those columns of a table that the statement reads or writes. */
  public List<String> usedColumns(Table table) {
    return used.stream()
        .filter(attribute -> attribute.source().table().equals(Optional.of(table)))
        .map(Attribute::name)
        .distinct()
        .toList();
  }

  /** Whether a subquery names a column of a query around it. */
  public boolean isCorrelated(Node query) {
    return query.descendants(Expr.ColumnRef.class).stream()
        .flatMap(column -> attribute(column).stream())
        .map(attribute -> attribute.source().item().span())
        .anyMatch(span -> !query.span().to(span).equals(query.span()));
  }
}
