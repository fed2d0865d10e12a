package io.shardsmith.tests.random;

import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Oracle;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One plain database with all the rows. Its tables are made and filled without Shardsmith. */
final class Unsharded {
  private final Oracle oracle;
  private final Vendor vendor;
  private final Generated generated;

  /**
   * What a statement did.
   *
   * @param rows its result; a count is one row of one value
   * @param table the rows of the table that it wrote, afterwards
   * @param violates whether it failed on a constraint
   */
  record Effect(List<List<Object>> rows, List<List<Object>> table, boolean violates) {}

  Unsharded(Databases databases, Vendor vendor, List<Table> tables, Generated generated) {
    this.oracle = databases.oracle(databases.create(vendor.collation()));
    this.vendor = vendor;
    this.generated = generated;
    if (vendor.engine() == Engine.H2) {
      // It takes hours over some nested CTEs, which then count as invalid.
      oracle.update("set query_timeout 5000");
    }
    tables.forEach(table -> script(table, vendor).forEach(oracle::update));
  }

  /** The statements that create and fill a table. */
  static List<String> script(Table table, Vendor vendor) {
    List<String> parts = new ArrayList<>();
    for (Table.Column column : table.columns()) {
      String required = column.role() == Table.Role.NULLABLE ? "" : " not null";
      parts.add(column.name() + " " + vendor.columnType(column.type()) + required);
    }
    parts.add("primary key (" + Table.names(table.primaryKey()) + ")");
    table.indexes().stream()
        .filter(Table.Index::unique)
        .forEach(index -> parts.add("unique (" + Table.names(index.term()) + ")"));
    String create = "create table " + table.name() + " (" + String.join(", ", parts) + ")";
    String rows =
        table.rows().stream()
            .map(row ->
                row.stream().map(vendor::literal).collect(Collectors.joining(", ", "(", ")")))
            .collect(Collectors.joining(", "));
    return rows.isEmpty()
        ? List.of(create)
        : List.of(create, "insert into " + table.name() + " values " + rows);
  }

  List<List<Object>> read(Sample sample, String sql, int call) {
    String text = sample.inlined(sql, call, vendor);
    return sample.shape() == Sample.Shape.COUNT
        ? List.of(List.of(oracle.update(text)))
        : Generated.rows(oracle.list(generated.type(Program.rowClass(sample)), text));
  }

  /** Runs a sample and leaves the tables as they were. */
  Effect run(Sample sample, int call) {
    Table table = sample.written();
    if (table == null) {
      return new Effect(read(sample, sample.sql(), call), List.of(), false);
    }
    oracle.update("begin");
    try {
      return new Effect(read(sample, sample.sql(), call), rowsOf(oracle, table, generated), false);
    } catch (IllegalStateException e) {
      if (e.getCause() instanceof SQLException cause && cause.getSQLState().startsWith("23")) {
        return new Effect(List.of(), table.rows(), true);
      }
      throw e;
    } finally {
      oracle.update("rollback");
    }
  }

  static List<List<Object>> rowsOf(Oracle database, Table table, Generated generated) {
    return Generated.rows(
        database.list(generated.type(table.entity()), "select * from " + table.name()));
  }
}
