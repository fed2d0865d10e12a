package io.shardsmith.admin.move;

import io.shardsmith.admin.move.dialect.Definition;
import io.shardsmith.admin.move.dialect.LiveTable;
import io.shardsmith.admin.move.dialect.Reference;
import io.shardsmith.admin.move.dialect.Selection;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Copies what is not sharded from one node to another. */
final class NodeCopy {
  private NodeCopy() {}

  /** Creates those of the wanted objects that {@code to} lacks. */
  static void schema(Session from, Endpoint to, Predicate<Definition> wanted) {
    try (Session session = to.borrow(Watch.NONE)) {
      Set<Definition> present = new HashSet<>(Definition.readAll(session));
      Definition.runAll(
          session,
          Definition.readAll(from).stream()
              .filter(wanted)
              .filter(it -> !present.contains(it))
              .toList());
    }
  }

  /** All rows of the wanted tables. Those that foreign keys name come first. */
  static List<Selection> tables(Session node, Predicate<LiveTable> wanted) {
    List<LiveTable> tables = LiveTable.readAll(node).values().stream().filter(wanted).toList();
    return Reference.targetsFirst(tables, Reference.readAll(node)).stream()
        .map(Selection::whole)
        .toList();
  }
}
