package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * What a cluster and one of its clients use, taken each time that the cluster is back at one size.
 *
 * @param systemRows those that pass. Members, maps and the outcomes of sagas are kept on purpose
 */
record Footprint(long heapKilobytes, long threads, long connections, long systemRows) {
  private static final List<String> PASSING =
      List.of(
          "move",
          "change",
          "agenda",
          "lock",
          "marker",
          "decision",
          "outbox",
          "receipt",
          "relay",
          "replica_log",
          "load");

  static Footprint of(ClientProcess client, List<SoakServer> servers, Collection<String> urls)
      throws Exception {
    long samples = client.usage().size();
    Rig.await("the client says what it uses", () -> client.usage().size() > samples);
    String[] usage = client.usage().getLast().split(" ", -1);
    long connections = 0;
    for (SoakServer server : servers) {
      connections += server.connections();
    }
    long rows = 0;
    for (String url : urls) {
      List<String> tables =
          SoakServer.query(url, "select table_name from information_schema.tables");
      for (String name : PASSING) {
        rows += tables.contains("shardsmith_" + name) ? count(url, "shardsmith_" + name) : 0;
      }
    }
    return new Footprint(Long.parseLong(usage[1]), Long.parseLong(usage[2]), connections, rows);
  }

  /** Compares the least of the last third with the most of the first, which noise cannot part. */
  static void assertSteady(List<Footprint> all) {
    int third = Math.max(1, all.size() / 3);
    Map<String, ToLongFunction<Footprint>> measures =
        Map.of(
            "heap", Footprint::heapKilobytes,
            "threads", Footprint::threads,
            "connections", Footprint::connections,
            "system rows", Footprint::systemRows);
    measures.forEach((name, measure) -> {
      long early = all.subList(0, third).stream().mapToLong(measure).max().orElseThrow();
      long late =
          all.subList(all.size() - third, all.size()).stream()
              .mapToLong(measure)
              .min()
              .orElseThrow();
      assertThat(late).as("%s in %s", name, all).isLessThanOrEqualTo(early * 5 / 4 + 20);
    });
  }

  private static long count(String url, String table) {
    try {
      return Long.parseLong(SoakServer.query(url, "select count(*) from " + table).getFirst());
    } catch (SQLException e) {
      // MariaDB lists the tables of all of a server's databases.
      assertThat(e.getSQLState()).isEqualTo("42S02");
      return 0;
    }
  }
}
