package io.shardsmith.processor.plan;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.query.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The ways in which the data files show a plan. */
final class PlanText {
  private PlanText() {}

  /** The route, or the tag of the refusal. */
  static List<String> route(String sql) {
    return List.of(
        switch (Shop.plan(sql)) {
          case Outcome.Refused<Plan>(Finding error) -> error.tag().label();
          case Outcome.Planned<Plan>(Plan plan, List<Finding> warnings) ->
              plan.route().describe()
                  + (plan.route() instanceof Route.Keys keys && keys.narrowed() ? " narrowed" : "")
                  + (plan.route() instanceof Route.Any && plan.capture().isPresent()
                      ? " + rows logged"
                      : "")
                  + (plan.merge().isPresent() ? " + merge" : "")
                  + warnings.stream()
                      .map(warning -> " ! " + warning.tag().label())
                      .collect(joining());
        });
  }

  /** The whole message of a refusal or of a warning. */
  static List<String> message(String sql) {
    Finding finding =
        switch (Shop.plan(sql)) {
          case Outcome.Refused<Plan>(Finding error) -> error;
          case Outcome.Planned<Plan>(_, List<Finding> warnings) -> warnings.getFirst();
        };
    return finding.render("Shop.find").lines().toList();
  }

  /** What PostgreSQL is sent, then what each other dialect is sent if that differs. */
  static List<String> sql(String sql) {
    Template template =
        sql.startsWith("@unchecked ")
            ? planned(Planner.planUnchecked(sql.substring("@unchecked ".length()), Shop.PARAMETERS))
                .sql()
            : planned(Shop.plan(sql)).sql();
    var lines = new ArrayList<String>();
    if (Shop.plan(sql) instanceof Outcome.Planned<Plan>(Plan plan, _)
        && plan.capture().orElse(null) instanceof Capture.LockedKeys(Template targets, _)) {
      lines.addAll(dialects(targets));
    }
    lines.addAll(dialects(template));
    return lines;
  }

  private static List<String> dialects(Template template) {
    var lines = new ArrayList<>(List.of(text(template, Dialect.POSTGRESQL)));
    for (Dialect dialect : List.of(Dialect.MARIADB, Dialect.H2)) {
      if (!text(template, dialect).equals(lines.getFirst())) {
        lines.add(dialect.productName() + ": " + text(template, dialect));
      }
    }
    return lines;
  }

  /** The result's columns, with a {@code ?} after those that can be null, then the flags. */
  static List<String> result(String sql) {
    Plan plan = planned(Shop.plan(sql));
    String flags = plan.flags().stream().sorted().map(flag -> " " + flag).collect(joining());
    return List.of(
        plan.columns().stream().map(PlanText::text).collect(joining(", ", "(", ")")) + flags);
  }

  static String text(Template template, Dialect dialect) {
    return template.in(dialect).stream()
        .map(PlanText::text)
        .collect(joining())
        .replace("\n", "\\n");
  }

  static <P> P planned(Outcome<P> outcome) {
    return switch (outcome) {
      case Outcome.Planned<P>(P plan, _) -> plan;
      case Outcome.Refused<P>(Finding error) -> throw new AssertionError(error.render("Shop.find"));
    };
  }

  private static String text(ResultColumn column) {
    return column.name().orElse("_")
        + " "
        + column.type().map(type -> type.name().toLowerCase(Locale.ROOT)).orElse("unknown")
        + (column.nullable() ? "?" : "")
        + column
            .origin()
            .map(origin -> " from " + origin.use() + "." + origin.column().name())
            .orElse("");
  }

  private static String text(Piece piece) {
    return switch (piece) {
      case Piece.Text(String sql) -> sql;
      case Piece.Bind bind ->
          "{"
              + bind.parameter().path()
              + bind.target().map(target -> " into " + target.column().name()).orElse("")
              + (bind.parameter().folded() ? " folded" : "")
              + (bind.inferred() ? " inferred}" : "}");
      case Piece.InList list ->
          (list.negated() ? "{not in " : "{in ")
              + list.collection().path()
              + (list.collection().folded() ? " folded}" : "}");
      case Piece.Sort(String before, String after) -> "{" + before + "sort" + after + "}";
      default -> "{" + piece.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "}";
    };
  }
}
