package io.shardsmith.processor.plan;

import static io.shardsmith.processor.model.SqlType.BIGINT;
import static io.shardsmith.processor.model.SqlType.BOOLEAN;
import static io.shardsmith.processor.model.SqlType.DATE;
import static io.shardsmith.processor.model.SqlType.DECIMAL;
import static io.shardsmith.processor.model.SqlType.DOUBLE;
import static io.shardsmith.processor.model.SqlType.INSTANT;
import static io.shardsmith.processor.model.SqlType.INTEGER;
import static io.shardsmith.processor.model.SqlType.JSON;
import static io.shardsmith.processor.model.SqlType.TEXT;
import static io.shardsmith.processor.model.SqlType.UUID;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Distribution;
import io.shardsmith.processor.model.ForeignKey;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Allowance;
import io.shardsmith.processor.model.query.Dynamic;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.QueryRequest;
import io.shardsmith.processor.model.query.ResultShape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The schema and the parameters that the planner's data files share. */
final class Shop {
  private static final Column K = Column.of("k", BIGINT);
  private static final Column ID = Column.of("id", BIGINT);
  private static final Column N = Column.of("n", INTEGER);
  private static final Column M = Column.of("m", BIGINT).asNullable();
  private static final Column NAME = Column.of("name", TEXT);
  private static final Column EMAIL = Column.of("email", TEXT).asKey();
  private static final Column CITY = Column.of("city", TEXT).asKey();
  private static final Column ZIP = Column.of("zip", INTEGER);
  private static final Column REGION = Column.of("region", TEXT).asKey();
  private static final Column DOC = Column.of("doc", JSON);
  private static final Column AT = Column.of("at", INSTANT);
  private static final Column SEARCH =
      extra("search", Optional.empty(), Map.of(Dialect.POSTGRESQL, "tsvector"));
  private static final Column STAMP = extra("stamp", Optional.of("current_timestamp"), Map.of());

  static final Schema SCHEMA =
      new Schema(
          List.of(
              sharded("a", "a", List.of(K), N, M, NAME, DOC, AT, SEARCH),
              new Table(
                  "b",
                  new Distribution.Sharded("a", List.of(K)),
                  List.of(K, ID, N, M),
                  List.of(K, ID),
                  List.of(),
                  List.of(),
                  List.of(new ForeignKey("b_m", List.of(M), "kind", List.of(ID)))),
              sharded("c", "a", List.of(K), N),
              new Table(
                  "person",
                  new Distribution.Sharded("a", List.of(K)),
                  List.of(K, EMAIL, CITY, ZIP, N, NAME),
                  List.of(K),
                  List.of(),
                  List.of(
                      new GlobalIndex("by_email", List.of(EMAIL), true),
                      new GlobalIndex("by_n", List.of(N), false),
                      new GlobalIndex("by_place", List.of(CITY, ZIP), false)),
                  List.of()),
              new Table(
                  "login",
                  new Distribution.Sharded("a", List.of(K)),
                  List.of(K, EMAIL, N, EMAIL.folded()),
                  List.of(K),
                  List.of(),
                  List.of(new GlobalIndex("by_login", List.of(EMAIL.folded()), true)),
                  List.of()),
              sharded("other", "other", List.of(K), N),
              sharded("pair", "pair", List.of(REGION, K), N),
              sharded("pair_part", "pair", List.of(REGION, K), N),
              sharded("tenant", "tenant", List.of(Column.of("slug", TEXT).asKey()), NAME),
              sharded("device", "device", List.of(Column.of("uid", UUID)), N),
              sharded("daily", "daily", List.of(Column.of("day", DATE)), N),
              sharded(
                  "band",
                  "band",
                  List.of(
                      new Column(
                          "price",
                          DECIMAL,
                          false,
                          0,
                          10,
                          2,
                          Optional.empty(),
                          Map.of(),
                          false,
                          true))),
              sharded(
                  "order",
                  "order",
                  List.of(Column.of("user", BIGINT)),
                  Column.of("group", TEXT),
                  Column.of("key", TEXT)),
              saltable("vote"),
              saltable("reply"),
              ranged("zone", "zone", K),
              ranged("plot", "zone", K),
              ranged("diary", "diary", Column.of("day", DATE)),
              replicated("ref", N, M, NAME),
              replicated("kind", NAME),
              replicated("notice", NAME, STAMP)),
          List.of("slugify"));

  static final List<Parameter> PARAMETERS =
      List.of(
          value("x", BIGINT),
          value("y", BIGINT),
          value("i", INTEGER),
          value("s", TEXT),
          value("t", TEXT),
          value("u", UUID),
          value("d", DECIMAL),
          value("f", DOUBLE),
          value("day", DATE),
          value("when", INSTANT),
          value("flag", BOOLEAN),
          value("o.k", BIGINT),
          new Parameter.Collection("xs", List.of(BIGINT)),
          new Parameter.Collection("ys", List.of(BIGINT)),
          new Parameter.Collection("ss", List.of(TEXT)),
          new Parameter.Collection("rows", List.of(BIGINT, BIGINT)),
          new Parameter.Collection("pairs", List.of(TEXT, BIGINT)));

  private Shop() {}

  /** Plans SQL, which may start with {@code @scatter} or with {@code @dynamic}. */
  static Outcome<Plan> plan(String marked) {
    Set<Allowance> allowances =
        marked.startsWith("@scatter ") ? Set.of(Allowance.SCATTER_GATHER) : Set.of();
    Set<Dynamic> dynamic = marked.startsWith("@dynamic ") ? Set.of(Dynamic.values()) : Set.of();
    String sql = marked.replaceFirst("^@(scatter|dynamic) ", "");
    return new Planner(SCHEMA)
        .plan(new QueryRequest(sql, PARAMETERS, allowances, ResultShape.LIST, dynamic));
  }

  private static Table sharded(String name, String group, List<Column> key, Column... rest) {
    List<Column> primary = Stream.concat(key.stream(), Stream.of(ID)).toList();
    List<Column> columns = Stream.concat(primary.stream(), Stream.of(rest)).toList();
    return new Table(
        name,
        new Distribution.Sharded(group, key),
        columns,
        primary,
        List.of(),
        List.of(),
        List.of());
  }

  private static Table saltable(String name) {
    var key = List.of(K, ID);
    return new Table(
        name,
        new Distribution.Sharded("vote", key, Optional.empty(), Optional.empty(), 1),
        List.of(K, ID, N),
        key,
        List.of(),
        List.of(),
        List.of());
  }

  private static Table ranged(String name, String group, Column key) {
    return new Table(
        name,
        new Distribution.Sharded(
            group,
            List.of(key),
            Optional.empty(),
            Optional.of(new Distribution.Ranged(List.of())),
            0),
        List.of(key, ID, N, EMAIL, CITY),
        List.of(key, ID),
        List.of(),
        List.of(
            new GlobalIndex(name + "_email", List.of(EMAIL), true),
            new GlobalIndex(name + "_city", List.of(CITY), false)),
        List.of());
  }

  private static Table replicated(String name, Column... rest) {
    List<Column> columns = Stream.concat(Stream.of(ID), Stream.of(rest)).toList();
    return new Table(
        name, new Distribution.Replicated(), columns, List.of(ID), List.of(), List.of(), List.of());
  }

  private static Column extra(
      String name, Optional<String> defaultValue, Map<Dialect, String> vendorTypes) {
    return new Column(
        name,
        vendorTypes.isEmpty() ? INSTANT : TEXT,
        true,
        0,
        0,
        0,
        defaultValue,
        vendorTypes,
        false,
        false);
  }

  private static Parameter value(String path, SqlType type) {
    return new Parameter.Value(path, type, false);
  }
}
