package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Admin;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.soak.Journal.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A cluster grows from two nodes and shrinks again, which also removes its catalog, while three
 * client processes work and everything is made to fail.
 */
@Timeout(value = 12, unit = TimeUnit.HOURS)
class ReshardingSoakTest {
  /** The long form has 5, and shrinks to 3. Each node has its own server. */
  private static final int MOST_NODES = Integer.getInteger("soak.nodes", 3);

  private static final int LAST_NODES = Math.max(2, MOST_NODES - 2);

  /** After the first round, it goes on replacing nodes for this long. */
  private static final Duration LONGEST = Duration.ofMinutes(Long.getLong("soak.minutes", 0));

  private static final int KEPT = 2;

  private final List<SoakServer> servers = new ArrayList<>();
  private final TreeMap<Integer, String> members = new TreeMap<>();
  private int lastNumber;

  @Test
  void noWriteIsLostAndNoReadIsStale(@TempDir Path folder) throws Exception {
    try {
      for (int i = 0; i < MOST_NODES; i++) {
        servers.add(startServer(folder.resolve("server" + i)));
      }
      ClusterConfig config = Rig.config(List.of(createNode(), createNode()));
      Counting.create(config);
      Transfers.create(config);
      try (Directory directory = ShardedDirectory.open(config)) {
        directory.createSchema();
      }
      check(reshard(folder));
    } finally {
      for (SoakServer server : servers) {
        server.close();
      }
    }
  }

  private List<Operation> reshard(Path folder) throws Exception {
    Instant end = Instant.now().plus(LONGEST);
    var footprints = new ArrayList<Footprint>();
    try (var resharding = new Resharding(folder, members.get(KEPT), servers, Rig.SEED)) {
      do {
        while (members.size() < MOST_NODES) {
          resharding.change(Resharder.ADD, createNode());
        }
        while (members.size() > LAST_NODES) {
          int oldest = members.firstKey() == KEPT ? members.higherKey(KEPT) : members.firstKey();
          resharding.change(Resharder.REMOVE, "node-" + oldest);
          members.remove(oldest);
        }
        if (LONGEST.isPositive()) {
          footprints.add(Footprint.of(resharding.survivor(), servers, members.values()));
          System.out.println(footprints.getLast());
        }
      } while (Instant.now().isBefore(end));
      List<Operation> operations = resharding.finish();
      if (footprints.size() > 1) {
        Footprint.assertSteady(footprints);
      }
      return operations;
    }
  }

  private void check(List<Operation> operations) {
    ClusterConfig config = Rig.config(List.of(members.get(KEPT)));
    Transfers.check(config, operations.stream().filter(Transfers::made).toList(), servers);
    Counting.check(config, operations.stream().filter(Counting::made).toList());
    IndexedWrites.check(
        config,
        operations.stream().filter(it -> !Counting.made(it) && !Transfers.made(it)).toList());
    try (Admin admin = Admin.open(config)) {
      assertThat(admin.status().nodes()).hasSize(LAST_NODES);
    }
  }

  private String createNode() throws SQLException {
    String url = servers.get(lastNumber % servers.size()).createDatabase("node" + ++lastNumber);
    members.put(lastNumber, url);
    return url;
  }

  private static SoakServer startServer(Path folder) throws IOException, InterruptedException {
    return switch (System.getProperty("soak.servers", "postgresql")) {
      case "postgresql" -> new CrashableServer(folder);
      case "pgbouncer" -> new PooledServer(folder);
      case "mariadb" -> new CrashableMariaDb(folder);
      default ->
          throw new IllegalArgumentException("soak.servers is postgresql, pgbouncer or mariadb");
    };
  }
}
