package io.shardsmith.tests.random;

import io.shardsmith.tests.Oracle;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** Leaves one node as a move does before its flip: with copies of all of another node's rows. */
final class ForeignRows {
  private ForeignRows() {}

  static void copy(Oracle source, Oracle target, List<Table> tables) {
    for (Table table : tables) {
      if (!table.isReplicated()) {
        for (List<Object> row : source.rows("select * from " + table.name())) {
          String marks = String.join(", ", Collections.nCopies(row.size(), "?"));
          target.update("insert into " + table.name() + " values (" + marks + ")", row.toArray());
        }
      }
    }
    for (List<Object> range :
        source.rows(
            "select group_name, first_token, last_token from shardsmith_range"
                + " where node_number = 1 and group_name not like 'shardsmith%'")) {
      target.update(
          "insert into shardsmith_move values (?, ?, ?, ?, 1, 2, 'RECEIVING', 0)",
          UUID.randomUUID(),
          range.get(0),
          range.get(1),
          range.get(2));
    }
    target.update("update shardsmith_node set epoch = epoch + 1");
  }
}
