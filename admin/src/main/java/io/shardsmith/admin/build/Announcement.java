package io.shardsmith.admin.build;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.IndexedRows;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.catalog.ModelStore;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.StoredObject;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.ModelCheck;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.SchemaCreation;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.index.Term;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Makes all that a client needs to keep a new index. The catalog's record of it comes last. */
final class Announcement {
  private final AdminCluster cluster;
  private final Model model;
  private final List<StoredObject> stored;

  Announcement(AdminCluster cluster, Model model) {
    this.cluster = cluster;
    this.model = model;
    this.stored = cluster.catalog().run(StoredObject::readAll);
  }

  /** Refuses a model that does not fit the cluster, and stores one that does. */
  void acceptModel() {
    for (StoredObject wanted : StoredObject.of(model)) {
      for (StoredObject actual : stored) {
        if (actual.title().equals(wanted.title()) && !actual.equals(wanted)) {
          throw new ClusterException(actual.contradictionOf(wanted));
        }
      }
    }
    List<Table> tables = model.tables().stream().filter(this::isStored).toList();
    if (tables.isEmpty()) {
      throw new ClusterException("the cluster has none of this model's tables");
    }
    List<GlobalIndex> added = indexes().stream().filter(index -> !isStored(index)).toList();

    added.forEach(this::requireFreeName);
    Parallel.forEach(
        cluster.nodes(), node -> added.forEach(new TermColumns(cluster, node)::convert));
    added.stream()
        .flatMap(index -> Twin.of(cluster, index).stream())
        .distinct()
        .forEach(Twin::create);
    var withoutIndexes =
        new Model(tables, model.localIndexes(), List.of(), List.of(), model.file());
    new ModelCheck(withoutIndexes, cluster.nodes()).requireFit(tables);

    underSchemaLock(session -> ModelStore.add(session, model.file().get()));
  }

  /** Those of a table that does not exist yet are left to {@code createSchema}. */
  List<GlobalIndex> indexes() {
    return model.globalIndexes().stream().filter(index -> isStored(index.table())).toList();
  }

  /** Returns the duplicates that block it, if some key has a unique term twice. */
  List<Finding> announce(GlobalIndex index) {
    var stages = new Stages(cluster, index);
    if (isStored(index)) {
      if (stages.earliest().isEmpty()) {
        throw new ClusterException(
            "global index " + index.name() + " is half dropped; run drop-index again first");
      }
      return List.of();
    }
    cluster.progress().update("creating the local index " + index.name(), 0, 0);
    var rows = new IndexedRows(cluster, index);
    List<Finding> duplicates =
        Parallel.map(cluster.nodes(), node -> createLocalIndex(rows, node)).stream()
            .flatMap(List::stream)
            .distinct()
            .limit(IndexBuild.MOST_DUPLICATES)
            .map(rows::duplicate)
            .toList();
    if (duplicates.isEmpty()) {
      underSchemaLock(session -> {
        Parallel.forEach(cluster.nodes(), node -> node.use(own -> createEntryTable(own, index)));
        SchemaCreation.placeGroups(List.of(SystemTables.entryTableOf(index)), cluster.nodes());
        stages.announce();
        SchemaCreation.record(List.of(StoredObject.of(index)), cluster.nodes());
      });
    }
    return duplicates;
  }

  private List<Term> createLocalIndex(IndexedRows rows, Node node) {
    try {
      new OnlineDdl(cluster, node).createIndex(rows.index().definition().local());
      return List.of();
    } catch (DuplicateKeyException e) {
      List<Term> duplicated = rows.duplicatedWithinKeys(node, IndexBuild.MOST_DUPLICATES);
      if (duplicated.isEmpty()) {
        throw e;
      }
      return duplicated;
    }
  }

  /** One that an abandoned attempt left is empty, but may be of another definition. */
  static void createEntryTable(Session session, GlobalIndex index) {
    session.execute(
        "drop table if exists " + session.vendor().quote(SystemTables.entryTableOf(index)));
    EventualIndexes.forget(session, index);
    SystemTables.createEntryTable(session, index);
  }

  private void requireFreeName(GlobalIndex index) {
    var columns = new HashSet<>(Set.of(Table.TOKEN_COLUMN));
    index.columns().forEach(column -> columns.add(column.name()));
    for (Node node : cluster.nodes()) {
      node.run(NodeSchema::read)
          .tables()
          .forEach((table, live) -> {
            NodeSchema.LiveIndex namesake = live.indexes().get(index.name());
            if (namesake != null
                && !(table.equals(index.table().name())
                    && namesake.unique() == index.unique()
                    && namesake.columns().stream()
                        .allMatch(it -> columns.contains(it) || it.startsWith("shardsmith_"))
                    && namesake.columns().contains(Table.TOKEN_COLUMN))) {
              throw new ClusterException(
                  "table %s on %s has another index named %s; drop it, or rename the new one"
                      .formatted(table, node.name(), index.name()));
            }
          });
    }
  }

  private boolean isStored(Table table) {
    return stored.contains(StoredObject.of(table));
  }

  private boolean isStored(GlobalIndex index) {
    return stored.contains(StoredObject.of(index));
  }

  private void underSchemaLock(Consumer<Session> work) {
    try (var _ = NamedLocks.take(cluster.catalog().endpoint(), SchemaCreation.LOCK)) {
      cluster.catalog().use(work);
    }
  }
}
