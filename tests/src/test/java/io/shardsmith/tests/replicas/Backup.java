package io.shardsmith.tests.replicas;

import io.shardsmith.tests.Databases;
import io.shardsmith.tests.TestDatabase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A copy of a database as it was at one moment. Nobody may be connected when it is taken. */
record Backup(Databases databases, TestDatabase original, TestDatabase copy) {
  static Backup of(Databases databases, TestDatabase original) {
    var backup = new Backup(databases, original, databases.create());
    backup.overwrite(original, backup.copy);
    return backup;
  }

  /** Takes the database back to that moment, at its own address and under its clients. */
  void restore() {
    overwrite(copy, original);
  }

  private void overwrite(TestDatabase from, TestDatabase to) {
    switch (from.engine()) {
      case POSTGRESQL ->
          databases
              .create()
              .execute(
                  "drop database " + to.name() + " with (force)",
                  "create database " + to.name() + " template " + from.name());
      case MARIADB -> {
        List<String> tables = databases.oracle(from).list(String.class, "show tables");
        // The node's own row comes last, so that no client takes half a restore for a node.
        var steps =
            new ArrayList<>(List.of("drop database " + to.name(), "create database " + to.name()));
        tables.stream()
            .sorted(Comparator.comparing("shardsmith_node"::equals))
            .forEach(table -> {
              String source = from.name() + "." + table;
              String target = to.name() + "." + table;
              steps.add("create table " + target + " like " + source);
              steps.add("insert into " + target + " select * from " + source);
            });
        to.execute(steps.toArray(String[]::new));
      }
      case H2 -> {
        var steps = new ArrayList<>(List.of("drop all objects"));
        steps.addAll(databases.oracle(from).list(String.class, "script nopasswords nosettings"));
        steps.removeIf(step -> step.startsWith("CREATE USER") || step.startsWith("--"));
        to.execute(steps.toArray(String[]::new));
      }
    }
  }
}
