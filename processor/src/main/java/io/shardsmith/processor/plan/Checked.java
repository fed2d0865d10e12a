package io.shardsmith.processor.plan;

import io.shardsmith.processor.check.change.WriteChecks;
import io.shardsmith.processor.check.proof.Proof;
import io.shardsmith.processor.check.resolve.Output;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.check.resolve.Source;
import io.shardsmith.processor.model.query.Allowance;
import io.shardsmith.processor.model.query.QueryRequest;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.merge.MergePlan;
import io.shardsmith.processor.sql.Query;
import io.shardsmith.processor.sql.Statement;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** A statement whose names fit, with all that is needed to make its plan. */
public record Checked(QueryRequest request, ResolvedSql sql, Proof proof, Renderer renderer) {

  public boolean mayScatter() {
    return request.allowances().contains(Allowance.SCATTER_GATHER)
        || request.allowances().contains(Allowance.CROSS_SHARD_JOIN);
  }

  /**
   * The plan that sends the statement as it was written.
   *
   * @param emptyWithoutKeys whether it has no rows if its route finds no key
   */
  public Plan plan(Route route, boolean emptyWithoutKeys, Optional<MergePlan> merge) {
    Statement statement = sql.statement();
    Optional<WriteSql> written =
        statement instanceof Statement.Write write
            ? Optional.of(
                new WriteSql(
                    sql,
                    renderer,
                    write,
                    WriteChecks.loggedColumns(write, sql, proof),
                    OwnedMarks.areNeededFor(route)))
            : Optional.empty();
    return new Plan(
        kind(),
        proof.narrowedIfSafe(route),
        written.map(WriteSql::template).orElseGet(renderer::template),
        sql.outputs(statement).stream().map(Checked::column).toList(),
        statement instanceof Statement.Write write
            ? sql.source(write.target()).table()
            : Optional.empty(),
        new UsedTables(sql).all(),
        sql.parameters().used(),
        flags(emptyWithoutKeys),
        merge,
        written.flatMap(WriteSql::capture),
        CitusFaults.find(sql, route));
  }

  private Plan.Kind kind() {
    return switch (sql.statement()) {
      case Query _ -> Plan.Kind.SELECT;
      case Statement.Insert _ -> Plan.Kind.INSERT;
      case Statement.Change change -> change.isDelete() ? Plan.Kind.DELETE : Plan.Kind.UPDATE;
    };
  }

  private Set<Plan.Flag> flags(boolean emptyWithoutKeys) {
    var flags = EnumSet.noneOf(Plan.Flag.class);
    if (emptyWithoutKeys) {
      flags.add(Plan.Flag.EMPTY_WITHOUT_KEYS);
    }
    if (sql.sources().stream()
        .anyMatch(source -> source.table().isPresent() && !source.isShardedTable())) {
      flags.add(Plan.Flag.READS_REPLICATED);
    }
    if (sql.parsed().text().dependsOnSqlMode()) {
      flags.add(Plan.Flag.DEPENDS_ON_SQL_MODE);
    }
    if (sql.statement() instanceof Query query) {
      if (query.descendants(Query.class).stream()
          .anyMatch(inner -> inner.tail().lock().isPresent())) {
        flags.add(Plan.Flag.LOCKING);
      }
      if (query.unwrapped().stream().anyMatch(layer -> layer.tail().cutsRows())) {
        flags.add(Plan.Flag.LIMITED);
      }
    }
    return flags;
  }

  private static ResultColumn column(Output output) {
    var typing = output.typing();
    Optional<ResultColumn.Origin> origin =
        output
            .attribute()
            .map(attribute -> attribute.source())
            .map(Source::name)
            .flatMap(use ->
                typing.origin().map(o -> new ResultColumn.Origin(use, o.table(), o.column())));
    return new ResultColumn(
        output.name(), typing.type(), typing.nullable(), origin, output.expr().span());
  }
}
