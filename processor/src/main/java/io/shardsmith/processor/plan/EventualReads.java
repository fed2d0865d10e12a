package io.shardsmith.processor.plan;

import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.check.schema.EventualFindings;
import io.shardsmith.processor.model.EntryTables;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Allowance;
import io.shardsmith.processor.model.query.QueryRequest;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.sql.FromItem;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plans a method that may read through eventual indexes, by the route that visits fewest nodes. */
final class EventualReads {
  private final Schema schema;
  private final QueryRequest request;

  EventualReads(Schema schema, QueryRequest request) {
    this.schema = schema;
    Set<Allowance> others = new HashSet<>(request.allowances());
    others.remove(Allowance.EVENTUAL);
    this.request =
        new QueryRequest(
            request.sql(), request.parameters(), others, request.shape(), request.dynamic());
  }

  Outcome<Plan> plan() {
    Outcome<Plan> throughKeys = new Planner(EntryTables.readable(schema)).plan(request);
    if (!(throughKeys instanceof Outcome.Planned<Plan> planned)) {
      return throughKeys;
    }
    Plan plan = planned.plan();
    if (plan.kind() != Plan.Kind.SELECT || plan.has(Plan.Flag.LOCKING)) {
      return new Outcome.Refused<>(EventualFindings.onlyForReads());
    }
    return plan.route() instanceof Route.Key ? throughKeys : covered(plan).orElse(throughKeys);
  }

  /** A caller's condition or sort could name any column, so it is never known to be covered. */
  private Optional<Outcome<Plan>> covered(Plan plan) {
    List<Plan.UsedTable> sharded =
        plan.tables().stream().filter(used -> used.table().isSharded()).toList();
    if (sharded.size() != 1 || !request.dynamic().isEmpty()) {
      return Optional.empty();
    }
    List<String> columns = sharded.getFirst().columns();
    Table table = schema.table(sharded.getFirst().table().name()).orElseThrow();
    var strict =
        new QueryRequest(request.sql(), request.parameters(), Set.of(), request.shape(), Set.of());
    return table.globalIndexes().stream()
        .filter(index ->
            index.isEventual()
                && columns.stream().allMatch(column -> EntryTables.copies(table, index, column)))
        .map(index -> new Planner(EntryTables.standingIn(schema, table, index)).plan(strict))
        .filter(outcome -> outcome instanceof Outcome.Planned<Plan>)
        .findFirst();
  }

  /** Sends each use of a table that entries stand in for to the entries, under the table's name. */
  static void redirect(ResolvedSql sql, Renderer renderer) {
    for (Source source : sql.sources()) {
      Optional<Table> table = source.table().filter(it -> EntryTables.indexBehind(it).isPresent());
      if (table.isPresent() && source.item() instanceof FromItem.TableRef use) {
        renderer.respell(
            use.name().span(),
            dialect ->
                Edits.name(table.get().group().orElseThrow(), dialect)
                    + (use.alias().isPresent() ? "" : " " + Edits.name(source.name(), dialect)));
      }
    }
  }
}
