package io.shardsmith.admin.analyze;

import io.shardsmith.admin.AnalysisOptions;
import io.shardsmith.admin.KeyCandidate;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.TableAnalysis;
import io.shardsmith.admin.access.Sizes;
import io.shardsmith.admin.analyze.Grouping.Member;
import io.shardsmith.admin.analyze.Grouping.Root;
import io.shardsmith.admin.shape.Shapes;
import io.shardsmith.admin.shape.TableShape;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.jdbc.Connector;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.Model;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database's tables, measured and put in groups. */
public final class Design {
  private static final int MOST_TABLES = 5000;
  private static final Pattern BOOKKEEPING =
      Pattern.compile("(?i)shardsmith_.*|flyway_schema_history|databasechangelog(lock)?");

  private final int nodes;
  private final Dialect dialect;
  private final List<Survey> surveys;
  private final Map<String, Member> members;
  private final List<TableAnalysis> report;

  private Design(Endpoint database, AnalysisOptions options, Progress progress) {
    nodes = options.nodes();
    dialect = database.vendor().dialect();
    progress.update("reading the schema", 0, 0);
    List<TableShape> shapes = shapesOf(database);
    var roles = new Roles(shapes);
    var sampler = new Sampler(database, options, progress);
    List<Survey> byName =
        shapes.stream()
            .map(shape -> {
              var size = ask(database, it -> Sizes.of(it, shape.name(), shape.quoted()));
              return Survey.of(shape, size, sampler, roles, options.nodes());
            })
            .toList();
    members = Grouping.of(byName, roles, chosen(byName, options.key()));
    List<String> order = List.copyOf(members.keySet()).reversed();
    surveys =
        byName.stream().sorted(Comparator.comparingInt(it -> -order.indexOf(it.name()))).toList();
    var advice = new Advice(members);
    report = surveys.stream().map(it -> advice.on(it, candidatesOf(it, sampler))).toList();
  }

  public static Design of(ClusterConfig config, AnalysisOptions options, Progress progress) {
    if (config.urls().size() + config.dataSources().size() != 1) {
      throw new IllegalArgumentException("analyze reads one database, so name only one");
    }
    var connector =
        new Connector(config, new Model(List.of(), List.of(), List.of(), List.of(), () -> ""));
    try (Endpoint database =
        config.urls().isEmpty()
            ? connector.connect("the database", config.dataSources().getFirst())
            : connector.connect("the database", config.urls().getFirst())) {
      return new Design(database, options, progress);
    }
  }

  public int nodes() {
    return nodes;
  }

  public List<TableAnalysis> report() {
    return report;
  }

  Dialect dialect() {
    return dialect;
  }

  /** In the order of the report. */
  List<Survey> surveys() {
    return surveys;
  }

  Map<String, Member> members() {
    return members;
  }

  private static List<TableShape> shapesOf(Endpoint database) {
    int[] count = {0};
    List<TableShape> shapes =
        ask(
            database,
            session ->
                Shapes.read(
                    session,
                    name -> {
                      if (++count[0] > MOST_TABLES) {
                        throw new ClusterException("the schema has more than 5,000 tables");
                      }
                      return !BOOKKEEPING.matcher(name).matches();
                    }));
    if (shapes.isEmpty()) {
      throw new ClusterException("this login sees no tables in the database's current schema");
    }
    return shapes;
  }

  private static @Nullable Root chosen(List<Survey> surveys, @Nullable String key) {
    if (key == null) {
      return null;
    }
    return surveys.stream()
        .flatMap(table -> table.ranked().stream().map(it -> new Root(table, it.column())))
        .filter(it -> (it.table().name() + "." + it.key().name()).equalsIgnoreCase(key.strip()))
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "the key must be TABLE.COLUMN, and name a column that can be a shard key"));
  }

  /** The key of the table's group comes first. One that it lacks is measured through joins. */
  private List<KeyCandidate> candidatesOf(Survey table, Sampler sampler) {
    Stream<KeyCandidate> own = table.ranked().stream().map(Survey.Ranked::candidate);
    Member member = members.get(table.name());
    if (member == null) {
      return own.toList();
    }
    KeyPath path = member.path();
    if (path.isOwn()) {
      return own.sorted(Comparator.comparing(it -> !it.column().equals(path.column().name())))
          .toList();
    }
    long rows = table.size().rows();
    Values values = sampler.draw(table.shape(), rows, List.of(path)).columns().getFirst();
    return Stream.concat(Stream.of(new Spread(values, nodes).judge(path, false, rows, null)), own)
        .toList();
  }

  private static <R> R ask(Endpoint database, Function<Session, R> question) {
    try (Session session = database.borrow(Watch.NONE)) {
      return question.apply(session);
    }
  }
}
