package io.shardsmith.processor.write.schema;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Capture;
import io.shardsmith.processor.plan.Piece;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.Template;
import io.shardsmith.processor.plan.merge.MergePlan;
import io.shardsmith.processor.plan.method.MethodPlan;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.plan.method.RepositoryPlan;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Writes each checked statement with sample values, so that a client in the Citus mode can have
 * them all planned at start-up.
 */
public final class CitusProbes {
  private static final String END_OF_FIELD = "\0";

  private final Plan plan;

  /** Each parameter has a value of its own, or Citus would take two keys for one. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private CitusProbes(Plan plan) {
    this.plan = plan;
  }

  /** One text, since a list of thousands would not fit in a method. */
  public static TypeSpec holder(GeneratedNames names, List<RepositoryPlan> repositories) {
    var text = new StringBuilder();
    for (MethodPlan method : repositories.stream().flatMap(it -> it.methods().stream()).toList()) {
      if (method.operation() instanceof Operation.Checked query) {
        for (String sql : new CitusProbes(query.plan()).statements()) {
          Stream.of(method.label(), sql, query.plan().citusFault().orElse(""))
              .forEach(field -> text.append(field).append(END_OF_FIELD));
        }
      }
    }
    return SchemaCode.holder(names.citusProbes())
        .addJavadoc("The statements that the Citus mode checks at start-up.\n")
        .addMethod(
            MethodSpec.methodBuilder("text")
                .addModifiers(Modifier.STATIC)
                .returns(String.class)
                .addStatement("return $L", Literals.string(text.toString()))
                .build())
        .build();
  }

  private static boolean isStaged(MergePlan merge) {
    return merge instanceof MergePlan.Staged
        || (merge instanceof MergePlan.PerDialect(MergePlan usual, _) && isStaged(usual));
  }

  private List<String> statements() {
    // A staged merge sends only parts of its statement, so there is nothing to plan ahead.
    if (plan.merge().filter(CitusProbes::isStaged).isPresent()) {
      return List.of("select 1");
    }
    if (!(plan.capture().orElse(null) instanceof Capture.LockedKeys(Template targets, _))) {
      return List.of(render(plan.sql()));
    }
    String select = render(targets);
    return List.of(
        render(plan.sql()),
        plan.route() instanceof Route.Key
            ? select
            : select.substring(0, select.lastIndexOf(" for update")));
  }

  private String render(Template template) {
    return template.in(Dialect.POSTGRESQL).stream().map(this::render).collect(Collectors.joining());
  }

  private String render(Piece piece) {
    return switch (piece) {
      case Piece.Text(String sql) -> sql;
      case Piece.Bind bind -> sample(bind.parameter().path(), bind.parameter().type());
      case Piece.Token _ -> "0";
      case Piece.InList list ->
          (list.negated() ? "not " : "")
              + inList(list.collection().path(), list.collection().types());
      case Piece.LockedKeys _ -> {
        List<SqlType> types =
            plan.target().orElseThrow().primaryKey().stream().map(Column::type).toList();
        yield plan.route() instanceof Route.Key ? "in (" + row("", types) + ")" : inList("", types);
      }
      case Piece.Condition _ -> "true";
      case Piece.Sort _, Piece.SortFields _, Piece.Gathered _ -> "";
    };
  }

  /** Long enough to have several shards. */
  private String inList(String name, List<SqlType> types) {
    return IntStream.range(0, 4)
        .mapToObj(position -> row(name + " " + position, types))
        .collect(Collectors.joining(", ", "in (", ")"));
  }

  private String row(String name, List<SqlType> types) {
    return types.stream()
        .map(type -> sample(name, type))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private String sample(String name, SqlType type) {
    numbers.putIfAbsent(name, numbers.size() + 1);
    int number = requireNonNull(numbers.get(name));
    String day = LocalDate.EPOCH.plusDays(number).toString();
    return switch (type) {
      case BOOLEAN -> "true";
      case SMALLINT, INTEGER, BIGINT -> String.valueOf(number);
      case REAL, DOUBLE -> "float8 '" + number + "'";
      case DECIMAL -> number + ".0";
      case TEXT, JSON -> "'" + number + "'";
      case BINARY -> "bytea '" + number + "'";
      case UUID -> "uuid '" + new UUID(0, number) + "'";
      case DATE -> "date '" + day + "'";
      case TIME -> "time '" + LocalTime.ofSecondOfDay(number) + "'";
      case TIMESTAMP -> "timestamp '" + day + "'";
      case INSTANT -> "timestamptz '" + day + "'";
    };
  }
}
