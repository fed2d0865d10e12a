package io.shardsmith.tests.release;

import io.shardsmith.admin.Progress;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.dialect.Definition;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * A cluster as plain SQL: one file for the schema, and one for each node's rows. Loading uses none
 * of Shardsmith's code. The nodes' addresses are all that it changes.
 */
record Dump(Path folder) {
  private static final String END = ";\n";

  static Dump of(Path root, Engine engine) {
    return new Dump(root.resolve(engine.name().toLowerCase(Locale.ROOT)));
  }

  void load(List<TestDatabase> nodes) throws IOException {
    for (int i = 0; i < nodes.size(); i++) {
      String sql = read("schema.sql") + read(rowsFile(i));
      for (int other = 0; other < nodes.size(); other++) {
        sql = sql.replace(placeholder(other), addressOf(nodes.get(other)));
      }
      nodes.get(i).execute(sql.split(END));
    }
  }

  void save(List<TestDatabase> nodes) throws IOException, SQLException {
    List<Definition> schema;
    try (var cluster =
        new AdminCluster(ClusterConfig.ofUrls(Databases.urls(nodes)), Progress.NONE)) {
      schema = cluster.catalog().run(Definition::readAll);
    }
    write("schema.sql", schema.stream().map(it -> it.ddl().replaceFirst(";\\s*$", "")).toList());
    List<String> tables =
        schema.stream()
            .map(Definition::table)
            .filter(it -> !it.isEmpty())
            .distinct()
            .sorted()
            .toList();
    for (int i = 0; i < nodes.size(); i++) {
      List<String> inserts = insertsOf(nodes.get(i), tables);
      for (int other = 0; other < nodes.size(); other++) {
        String address = addressOf(nodes.get(other));
        String placeholder = placeholder(other);
        inserts.replaceAll(insert -> insert.replace(address, placeholder));
      }
      write(rowsFile(i), inserts);
    }
  }

  String read(String file) throws IOException {
    return Files.readString(folder.resolve(file)).replace("\r\n", "\n");
  }

  private void write(String file, List<String> statements) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(
        folder.resolve(file), statements.stream().collect(Collectors.joining(END, "", END)));
  }

  private static List<String> insertsOf(TestDatabase node, List<String> tables)
      throws SQLException {
    var inserts = new ArrayList<String>();
    try (Connection connection = node.connect();
        Statement statement = connection.createStatement()) {
      for (String table : tables) {
        try (ResultSet rows = statement.executeQuery("select * from " + table)) {
          while (rows.next()) {
            var values = new StringJoiner(", ", "insert into " + table + " values (", ")");
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
              values.add(literal(node.engine(), rows, i));
            }
            inserts.add(values.toString());
          }
        }
      }
    }
    return inserts;
  }

  private static String literal(Engine engine, ResultSet row, int column) throws SQLException {
    Object value = row.getObject(column);
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return String.valueOf(value);
    }
    if (value instanceof byte[] || value instanceof Blob) {
      String hex = HexFormat.of().formatHex(row.getBytes(column));
      return engine == Engine.POSTGRESQL ? "'\\x" + hex + "'" : "x'" + hex + "'";
    }
    return "'" + row.getString(column).replace("'", "''") + "'";
  }

  private static String addressOf(TestDatabase node) {
    return node.url().replaceFirst("[?;].*", "");
  }

  private static String placeholder(int position) {
    return "{address of node-" + (position + 1) + "}";
  }

  private static String rowsFile(int position) {
    return "node-" + (position + 1) + ".sql";
  }
}
