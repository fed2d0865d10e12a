package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.soak.Directory.Earlier.Member;
import io.shardsmith.tests.soak.Directory.Person;
import io.shardsmith.tests.soak.Journal.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three client processes work while they are killed, their connections cut and servers crashed. */
@Timeout(value = 12, unit = TimeUnit.HOURS)
class SoakTest {
  private static final int EARLIER_ROWS = 1000;
  private static final String MODEL =
      "/META-INF/shardsmith/" + Directory.class.getName() + "/model.json";

  private static Rig rig;

  @BeforeAll
  static void startServers(@TempDir Path folder) throws IOException {
    rig = new Rig(folder);
  }

  @AfterAll
  static void stopServers() throws IOException {
    rig.close();
  }

  @Test
  void indexesKeepEveryAcknowledgedWrite() throws Exception {
    List<String> urls = rig.createNodes("directory");
    try (Directory.Earlier earlier = ShardedEarlier.open(Rig.config(urls))) {
      earlier.createSchema();
      earlier
          .members()
          .addAll(
              IntStream.range(0, EARLIER_ROWS)
                  .mapToObj(i -> new Member(-1 - i, null, i % IndexedWrites.TERMS, 0))
                  .toList());
    }
    try (Admin admin = Admin.open(Rig.config(urls))) {
      admin.buildIndexes(Path.of(Directory.class.getResource(MODEL).toURI()), OlderClients.ALLOW);
    }

    List<Operation> operations = rig.soak("directory", urls, () -> finishTheIndex(urls));

    List<Person> rows = IndexedWrites.check(Rig.config(urls), operations);
    assertThat(rows.stream().filter(row -> row.id() < 0)).hasSize(EARLIER_ROWS);
  }

  /** A fault can stop a build, which then goes on from where it was. */
  private static void finishTheIndex(List<String> urls) {
    while (true) {
      try (Admin admin = Admin.open(Rig.config(urls))) {
        assertThat(admin.resumeIndexes(OlderClients.REFUSE))
            .allMatch(build -> build.outcome() == IndexBuild.Outcome.READY);
        return;
      } catch (RetryableException | OutcomeUnknownException _) {
        LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
      }
    }
  }

  @Test
  void transfersNeitherMakeNorLoseMoney() throws Exception {
    List<String> urls = rig.createNodes("bank");
    Transfers.create(Rig.config(urls));

    List<Operation> operations = rig.soak("bank", urls, () -> {});

    Transfers.check(Rig.config(urls), operations, rig.servers());
  }
}
