package io.shardsmith.processor.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Distribution;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.Tag;
import io.shardsmith.processor.model.query.Allowance;
import io.shardsmith.processor.model.query.Dynamic;
import io.shardsmith.processor.model.query.QueryRequest;
import io.shardsmith.processor.model.query.ResultShape;
import io.shardsmith.processor.plan.merge.MergePlan;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds merges to their data file. A statement there may start with {@code @scatter}, {@code
 * @join}, {@code @page}, {@code @filter} or {@code @sort}, for what its method has.
 */
class MergePlannerTest {
  private static final Pattern MARKS = Pattern.compile("(@\\w+ )*");
  private static final Planner PLANNER = new Planner(schema());

  @Test
  void choosesTheMergeOrSaysWhyThereIsNone() throws IOException {
    PlannerTest.check("merges.txt", MergePlannerTest::outcome);
  }

  @Test
  void everyKnownStatementIsPlannedOrRefusedAsAJoinAndAsAPage() {
    int planned = 0;
    for (String file : List.of("routing.txt", "syntax.txt", "rendering.txt", "merges.txt")) {
      for (String statement : PlannerTest.statements(file)) {
        String sql = MARKS.matcher(statement).replaceFirst("");
        for (String marks : List.of("@join ", "@join @page ", "@join @filter @sort ")) {
          planned += plan(marks + sql) instanceof Outcome.Planned ? 1 : 0;
        }
      }
    }
    assertThat(planned).isGreaterThan(500);
  }

  private static List<String> outcome(String marked) {
    return switch (plan(marked)) {
      case Outcome.Refused<Plan>(Finding error) ->
          error.tag() == Tag.CANNOT_MERGE
              ? error.render("Shop.find").lines().toList()
              : List.of(error.tag().label());
      case Outcome.Planned<Plan>(Plan plan, _) ->
          List.of(
              plan.route().describe()
                  + ": "
                  + plan.merge().map(MergePlan::describe).orElse("as written"));
    };
  }

  private static Outcome<Plan> plan(String marked) {
    String sql = MARKS.matcher(marked).replaceFirst("");
    String marks = marked.substring(0, marked.length() - sql.length());
    return PLANNER.plan(
        new QueryRequest(
            sql,
            Shop.PARAMETERS,
            marked(
                marks,
                Map.of("@scatter", Allowance.SCATTER_GATHER, "@join", Allowance.CROSS_SHARD_JOIN)),
            marks.contains("@page") ? ResultShape.PAGE : ResultShape.LIST,
            marked(marks, Map.of("@filter", Dynamic.CONDITION, "@sort", Dynamic.SORT))));
  }

  private static <T> Set<T> marked(String marks, Map<String, T> meanings) {
    return meanings.keySet().stream()
        .filter(marks::contains)
        .map(meanings::get)
        .collect(Collectors.toSet());
  }

  /** The shop, and a table with a MariaDB enum. */
  private static Schema schema() {
    Column key = Column.of("k", SqlType.BIGINT);
    Map<Dialect, String> sizes = Map.of(Dialect.MARIADB, "enum('s', 'm', 'l')");
    var size =
        new Column("size", SqlType.TEXT, false, 0, 0, 0, Optional.empty(), sizes, false, true);
    var sharded = new Distribution.Sharded("a", List.of(key));
    var shirt =
        new Table(
            "shirt", sharded, List.of(key, size), List.of(key), List.of(), List.of(), List.of());
    return new Schema(
        Stream.concat(Shop.SCHEMA.tables().stream(), Stream.of(shirt)).toList(),
        List.of("slugify"));
  }
}
