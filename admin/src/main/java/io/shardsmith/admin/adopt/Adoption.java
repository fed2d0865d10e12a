package io.shardsmith.admin.adopt;

import io.shardsmith.admin.AdoptionProgress;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.Survey;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.access.OtherWriters;
import io.shardsmith.admin.access.Scan;
import io.shardsmith.admin.access.Tally;
import io.shardsmith.admin.adopt.Ledger.Step;
import io.shardsmith.admin.build.AdoptedIndex;
import io.shardsmith.admin.model.ModelFile;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.catalog.StoredObject;
import io.shardsmith.runtime.cluster.ModelCheck;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.SchemaCreation;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Makes a plain database the first node of a cluster, in place. Each step can be repeated, and the
 * {@link Ledger} spares a later run the long ones.
 */
public final class Adoption {
  private final AdminCluster cluster;
  private final Node node;
  private final Ledger ledger;

  public Adoption(AdminCluster cluster) {
    this.cluster = cluster;
    this.node = cluster.catalog();
    this.ledger = new Ledger(node);
  }

  /** The statement that lets a session of other software write to a fenced table. */
  public static String letIn(Vendor vendor) {
    return Triggers.of(PlainSql.of(vendor)).letIn();
  }

  public static Survey survey(ClusterConfig config, Path modelFile) {
    return PlainDatabase.use(
        config, session -> new Surveyor(session, ModelFile.read(modelFile)).run());
  }

  public static AdoptionProgress adopt(ClusterConfig config, Model model, Progress progress) {
    if (!PlainDatabase.enrol(config, model)) {
      return new AdoptionProgress(0, 0, true);
    }
    try (var cluster = new AdminCluster(config, progress);
        var _ = cluster.takeTurn()) {
      return OtherWriters.remain(cluster)
          ? new Adoption(cluster).run(model)
          : new AdoptionProgress(0, 0, true);
    }
  }

  /** Gives the rows that outsiders have written their tokens and entries. */
  public AdoptionProgress catchUp() {
    try (var _ = cluster.takeTurn()) {
      return OtherWriters.remain(cluster)
          ? new AdoptionProgress(0, catchUp(requireFilled()), false)
          : new AdoptionProgress(0, 0, true);
    }
  }

  /** The stored model, once every row that was there at the start has its token and entries. */
  StoredModel requireFilled() {
    StoredModel model = cluster.readModel();
    if (model.tables().isEmpty()
        || model.sharded().stream()
            .anyMatch(table -> ledger.nextStep(table).compareTo(Step.CATCHING_UP) < 0)) {
      throw new ClusterException("the adoption is not finished; run adopt --model again first");
    }
    return model;
  }

  long catchUp(StoredModel model) {
    PlainSchema schema = node.run(PlainSchema::read);
    return tablesAt(Step.CATCHING_UP, model.sharded()).stream()
        .mapToLong(table ->
            new Capture(cluster, table, model.indexes())
                .catchUp(new TokenWriter(cluster, table, schema.table(table.name()))))
        .sum();
  }

  private AdoptionProgress run(Model model) {
    List<Table> sharded = model.tables().stream().filter(it -> it.group() != null).toList();
    sharded.forEach(table -> ledger.enter(table, model));
    long rows = 0;
    for (Table table : tablesAt(Step.TOKENS, sharded)) {
      addToken(table, model);
      rows += fillTokens(table);
      ledger.advance(table, Step.ENTRIES);
    }
    register(model);
    for (Table table : tablesAt(Step.ENTRIES, sharded)) {
      model.globalIndexes().stream()
          .filter(index -> index.table().name().equals(table.name()))
          .forEach(index -> new AdoptedIndex(cluster, index).fill());
      ledger.advance(table, Step.CATCHING_UP);
    }
    return new AdoptionProgress(rows, catchUp(cluster.readModel()), false);
  }

  /** Once it returns, each row is either committed for the scan to find, or will be logged. */
  private void addToken(Table table, Model model) {
    cluster.progress().update("adding the token to " + table.name(), 0, 0);
    new Capture(cluster, table, model.globalIndexes()).start();
    var ddl = new OnlineDdl(cluster, node);
    ddl.runInstant(PlainSql.of(cluster.vendor()).addToken(table.name()));
    ddl.awaitWriters(table.name());
  }

  private long fillTokens(Table table) {
    var tokens = new TokenWriter(cluster, table, node.run(PlainSchema::read).table(table.name()));
    List<Column> key = table.primaryKey();
    var scan =
        new Scan<>(
            cluster.vendor(),
            table.name(),
            key,
            true,
            cluster.vendor().quoteAll(key) + ", " + Table.TOKEN_COLUMN,
            row -> RowImage.withToken(row, key));
    var tally =
        new Tally(cluster, "giving " + table.name() + " its tokens", List.of(node), table.name());
    Optional<Ledger.Bookmark> start = ledger.bookmark(table);
    long before = start.map(Ledger.Bookmark::rows).orElse(0L);
    tally.add(before);
    Optional<Key> position = start.map(Ledger.Bookmark::key);
    do {
      position =
          scan.step(
              node,
              position.orElse(null),
              page -> {
                tokens.correct(page);
                tally.add(page.size());
              });
      position.ifPresent(last -> ledger.save(table, new Ledger.Bookmark(last, tally.done())));
    } while (position.isPresent());
    return tally.done() - before;
  }

  /** Tables and indexes are stored at once, so no client that lacks an index ever starts. */
  private void register(Model model) {
    List<StoredObject> stored = node.run(StoredObject::readAll);
    List<StoredObject> added =
        StoredObject.of(model).stream().filter(object -> !stored.contains(object)).toList();
    model.globalIndexes().stream()
        .filter(index -> added.contains(StoredObject.of(index)))
        .forEach(index -> new AdoptedIndex(cluster, index).create());
    new ModelCheck(model, List.of(node)).requireFit(model.tables());
    if (!added.isEmpty()) {
      try (var _ = NamedLocks.take(node.endpoint(), SchemaCreation.LOCK)) {
        SchemaCreation.placeGroups(model, List.of(node));
        node.use(session -> StoredObject.storeAll(session, added));
      }
    }
    cluster.refresh();
  }

  private List<Table> tablesAt(Step step, List<Table> tables) {
    return tables.stream().filter(table -> ledger.nextStep(table) == step).toList();
  }
}
