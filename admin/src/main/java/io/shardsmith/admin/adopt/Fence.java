package io.shardsmith.admin.adopt;

import io.shardsmith.admin.AdoptionProgress;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.access.OtherWriters;
import io.shardsmith.admin.adopt.PlainTable.Numbering;
import io.shardsmith.admin.build.AdoptedIndex;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.List;

/** Ends an adoption: refuses outsiders, and removes all that was there for their sake. */
public final class Fence {
  private final AdminCluster cluster;
  private final Node node;
  private final PlainSql sql;
  private final OnlineDdl ddl;

  public Fence(AdminCluster cluster) {
    this.cluster = cluster;
    this.node = cluster.catalog();
    this.sql = PlainSql.of(cluster.vendor());
    this.ddl = new OnlineDdl(cluster, node);
  }

  /** What {@link #raise} would do, in lines for a person. */
  public List<String> plan() {
    if (!OtherWriters.remain(cluster)) {
      return List.of();
    }
    StoredModel model = new Adoption(cluster).requireFilled();
    PlainSchema schema = node.run(PlainSchema::read);
    var plan = new ArrayList<String>();
    plan.add("make the database refuse every write to the model's tables that is not Shardsmith's");
    for (Table table : model.tables()) {
      PlainTable plain = schema.table(table.name());
      for (PlainTable.PlainIndex index : IndexSurvey.standIns(table, plain)) {
        boolean succeeded = IndexSurvey.hasSuccessor(index, model.indexesOf(table));
        plan.add(
            "drop the unique index on %s %s, %s"
                .formatted(
                    table.name(),
                    index.columns(),
                    succeeded
                        ? "as a global index takes over"
                        : "which is then unique only within a shard key"));
      }
      numbered(plain)
          .forEach(
              it -> plan.add("stop filling %s.%s from its sequence".formatted(table.name(), it)));
    }
    return plan;
  }

  public AdoptionProgress raise() {
    try (var _ = cluster.takeTurn()) {
      if (!OtherWriters.remain(cluster)) {
        return new AdoptionProgress(0, 0, true);
      }
      var adoption = new Adoption(cluster);
      StoredModel model = adoption.requireFilled();
      requireStillFit(model);
      for (Table table : model.tables()) {
        cluster.progress().update("fencing " + table.name(), 0, 0);
        Triggers.of(sql).fence(table.name()).forEach(ddl::runInstant);
        ddl.awaitWriters(table.name());
      }
      long captured = adoption.catchUp(model);
      model.indexes().forEach(index -> new AdoptedIndex(cluster, index).finish());
      model.sharded().forEach(table -> new Ledger(node).advance(table, Ledger.Step.TIDYING));
      tidy(model);
      ddl.run("drop table " + SystemTables.ADOPTION);
      return new AdoptionProgress(0, captured, true);
    }
  }

  /** The schema may have gained what cannot be sharded in the weeks that an adoption takes. */
  private void requireStillFit(StoredModel stored) {
    var model = new Model(stored.tables(), List.of(), stored.indexes(), List.of(), () -> "");
    // A sequence that is left by now was accepted at the start, and is about to be given up.
    PlainDatabase.requireNone(
        node.run(session -> new Surveyor(session, model, (_, _) -> true).run()).refusals());
  }

  private void tidy(StoredModel model) {
    cluster.progress().update("removing what other writers needed", 0, 0);
    var leftovers = new Leftovers(cluster);
    leftovers.dropTriggers(Names.prefix(Triggers.CAPTURE));
    leftovers.dropTriggers(Names.prefix(Triggers.INHERIT));
    leftovers.dropTables(Names.prefix(Capture.LOG));
    PlainSchema schema = node.run(PlainSchema::read);
    for (Table table : model.tables()) {
      PlainTable plain = schema.table(table.name());
      for (PlainTable.PlainIndex index : IndexSurvey.standIns(table, plain)) {
        sql.dropIndex(plain, index).forEach(ddl::run);
      }
      numbered(plain).forEach(column -> ddl.runInstant(sql.stopNumbering(plain, column)));
      if (table.group() != null) {
        sql.finishToken(table.name()).forEach(ddl::runInstant);
      }
    }
  }

  private static List<String> numbered(PlainTable table) {
    return table.columns().keySet().stream()
        .filter(column -> table.details(column).numbering() != Numbering.NONE)
        .toList();
  }
}
