package io.shardsmith.admin.reshard;

import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import java.util.Comparator;
import java.util.List;

/** Every node has a copy of the settings and the newest counts, so that any node can be removed. */
final class SettingsStore {
  private static final BoundSql READ =
      BoundSql.system("select version, content from shardsmith_placement");

  private SettingsStore() {}

  private record Copy(long version, Settings settings) {}

  static Settings read(List<Node> nodes) {
    return newest(nodes).settings();
  }

  /** The caller has the turn. */
  static void store(List<Node> nodes, Settings settings) {
    BoundSql insert =
        BoundSql.system(
            "insert into shardsmith_placement values (?, ?)",
            newest(nodes).version() + 1,
            settings.encode());
    Parallel.forEach(
        nodes,
        node ->
            node.use(session -> {
              session.begin();
              session.update(BoundSql.system("delete from shardsmith_placement"));
              session.update(insert);
              session.commit();
            }));
  }

  private static Copy newest(List<Node> nodes) {
    return Parallel.map(nodes, SettingsStore::copiesOn).stream()
        .flatMap(List::stream)
        .max(Comparator.comparingLong(Copy::version))
        .orElse(new Copy(0, Settings.DEFAULT));
  }

  private static List<Copy> copiesOn(Node node) {
    return node.run(session ->
        session.list(READ, row -> new Copy(row.getLong(1), Settings.decode(row.getBytes(2)))));
  }
}
