package io.shardsmith.tests.random;

import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The rows of a schema on some nodes, reached through generated code. */
final class Cluster {
  /** The layout whose second node holds copies of the first one's rows. */
  private static final int MID_MOVE = 3;

  /** The layout on which every saltable key is salted. */
  private static final int SALTED = 7;

  private final Generated generated;
  private final List<Oracle> nodes;
  private final Map<Table, List<List<Object>>> foreign = new HashMap<>();
  private Database database;
  private CallReport sampleCall;

  Cluster(Databases databases, int size, Vendor vendor, List<Table> tables, Generated generated) {
    this.generated = generated;
    List<TestDatabase> created = databases.create(size, vendor.collation());
    nodes = created.stream().map(databases::oracle).toList();
    ClusterConfig config =
        ClusterConfig.ofUrls(Databases.urls(created))
            .withPoolSize(2)
            .withValuesInErrors()
            .withListener(this::hear);
    database = open(databases, config);
    database.createSchema();
    tables.forEach(table -> change("add", table, table.rows()));
    if (size == SALTED && tables.stream().anyMatch(Table::isSaltableRoot)) {
      List<Table> group = tables.stream().filter(table -> table.group() == 1).toList();
      var salting = new SaltedKeys(nodes, group);
      group.forEach(table -> change("remove", table, table.rows()));
      database.close();
      salting.store();
      database = open(databases, config);
      group.forEach(table -> change("add", table, table.rows()));
    }
    if (size == MID_MOVE) {
      database.close();
      ForeignRows.copy(nodes.get(0), nodes.get(1), tables);
      tables.forEach(
          table -> foreign.put(table, Answers.without(copies(table).getFirst(), table.rows())));
      database = open(databases, config);
    }
  }

  private Database open(Databases databases, ClusterConfig config) {
    return databases.closeLater((Database) generated.call("ShardedModel", null, "open", config));
  }

  int size() {
    return nodes.size();
  }

  /** The report of the last call of a sample. */
  CallReport sampleCall() {
    return sampleCall;
  }

  private void hear(CallReport report) {
    if (!report.method().startsWith("Tables.")) {
      sampleCall = report;
    }
  }

  /** A sample's rows, or its count as one row. Pages are read to the end, in either direction. */
  List<List<Object>> run(Sample sample, int call) {
    return switch (sample.shape()) {
      case COUNT -> List.of(List.of(invoke(sample, call)));
      case LIST -> Generated.rows((List<?>) invoke(sample, call));
      case STREAM -> {
        try (var stream = (Stream<?>) invoke(sample, call)) {
          yield Generated.rows(stream.toList());
        }
      }
      case PAGE -> Generated.rows(pages(sample, call));
    };
  }

  private List<Object> pages(Sample sample, int call) {
    boolean forwards = (sample.number() + call) % 2 == 0;
    List<Object> items = new ArrayList<>();
    int size = call + 2;
    PageRequest request = forwards ? PageRequest.first(size) : PageRequest.last(size);
    while (true) {
      var page = (Page<?>) invoke(sample, call, request);
      items.addAll(forwards ? items.size() : 0, page.items());
      Optional<String> cursor = forwards ? page.next() : page.previous();
      if (cursor.isEmpty()) {
        return items;
      } else if (page.items().size() != size || items.size() > 1_000_000) {
        throw new IllegalStateException("A page is short, or the pages do not end");
      }
      // Pages grow, so that a long answer takes few of them.
      size += 1 + size / 2;
      request = PageRequest.at(cursor.get(), size);
    }
  }

  private Object invoke(Sample sample, int call, Object... more) {
    String repository = Program.repository(sample);
    Object[] arguments =
        Stream.concat(sample.parameters().stream().map(p -> p.values().get(call)), Stream.of(more))
            .toArray();
    return generated.call(repository, repository(repository), sample.name(), arguments);
  }

  /** What the nodes hold of a table: each copy of a replicated one, or else all rows together. */
  List<List<List<Object>>> copies(Table table) {
    List<List<List<Object>>> parts =
        nodes.stream().map(node -> Unsharded.rowsOf(node, table, generated)).toList();
    List<List<Object>> all = parts.stream().flatMap(List::stream).toList();
    return table.isReplicated()
        ? parts
        : List.of(Answers.without(all, foreign.getOrDefault(table, List.of())));
  }

  /**
   * Undoes a write that left these rows, through generated code.
   *
   * @return whether each changed row was found under its key, and so was on the right node
   */
  boolean restore(Table table, List<List<Object>> rows) {
    List<List<Object>> extra = Answers.without(rows, table.rows());
    boolean found = extra.isEmpty() || change("remove", table, extra).equals(extra.size());
    if (found) {
      change("add", table, Answers.without(table.rows(), rows));
    }
    return found;
  }

  private Object change(String verb, Table table, List<List<Object>> rows) {
    List<Object> entities = rows.stream().map(row -> generated.entity(table, row)).toList();
    return generated.call("Tables", repository("Tables"), verb + table.entity(), entities);
  }

  private Object repository(String name) {
    return generated.call("Model", database, name.toLowerCase(Locale.ROOT));
  }
}
