package io.shardsmith.tests.release;

import static io.shardsmith.tests.release.Readers.NAMES;
import static io.shardsmith.tests.release.Readers.await;
import static io.shardsmith.tests.release.Readers.creditOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.shardsmith.admin.Admin;
import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.release.Library.Loan;
import io.shardsmith.tests.release.Library.Reader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.parallel.Execution;

/**
 * Opens a cluster that an earlier build stored. If this fails, the change would strand users' data.
 * {@code -Dfixture.update=true} writes it again, which is right only while its format is
 * unreleased.
 */
class StoredClusterTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/stored-clusters/format-1");
  private static final String CURSOR = "cursor.txt";

  @OnEachEngine
  @Execution(CONCURRENT)
  void opensTheStoredClusterAndFinishesItsWork(Databases databases) throws Exception {
    Dump dump = Dump.of(FORMAT_1, databases.engine());
    if (Boolean.getBoolean("fixture.update")) {
      write(dump, databases.create(2));
    }
    List<TestDatabase> nodes = databases.create(2);
    dump.load(nodes);
    assertThat(
            nodes.stream()
                .flatMap(it ->
                    databases
                        .oracle(it)
                        .list(String.class, "select kind from shardsmith_outbox")
                        .stream()))
        .containsExactlyInAnyOrder("message Fine", "saga Gift");

    assertThat(nodes).noneMatch(it -> databases.oracle(it).rows("select 1 from reader").isEmpty());

    ClusterConfig config = ClusterConfig.ofUrls(Databases.urls(nodes));
    Library library = databases.closeLater(ShardedLibrary.open(config));
    Library.Rows rows = library.rows();

    for (String name : NAMES) {
      assertThat(rows.byEmail(name + "@example.com")).map(Reader::name).contains(name);
      assertThat(rows.titlesOf(name)).containsExactly("Kindred");
    }
    assertThat(rows.namesIn("Oslo")).containsExactlyInAnyOrderElementsOf(NAMES);
    List<Loan> rest = rows.loans(PageRequest.at(dump.read(CURSOR).strip(), 10)).items();
    assertThat(rest).map(Loan::reader).isEqualTo(NAMES.subList(2, NAMES.size()));
    assertThat(rest.getFirst().due()).isEqualTo("2026-03-29T01:30:02.123456Z");
    assertThat(library.gifts().await("gift-1", Duration.ofMinutes(1)))
        .isEqualTo(new SagaStatus.Completed());
    await("the message is delivered", () -> library.fines().lag().pending() == 0);
    assertThat(NAMES)
        .map(name -> creditOf(library, name))
        .containsExactly(10, 10, 9, 7, 13, 10, 10, 10);

    assertThatThrownBy(() -> rows.add(new Reader("new", "ada@example.com", "Oslo", BigDecimal.ONE)))
        .isInstanceOf(DuplicateKeyException.class);
    rows.put(new Library.Book(2, "Beloved"));
    assertThat(rows.add(new Loan("emil", 0, 2, Instant.EPOCH, null)).id())
        .isNotIn(rest.stream().map(Loan::id).toList());
    assertThat(rows.titlesOf("emil")).containsExactlyInAnyOrder("Kindred", "Beloved");
    try (Admin admin = Admin.open(config)) {
      assertThat(admin.verify().findings()).isEmpty();
    }
  }

  private static void write(Dump dump, List<TestDatabase> nodes) throws IOException, SQLException {
    String cursor;
    try (Library library = ShardedLibrary.open(ClusterConfig.ofUrls(Databases.urls(nodes)))) {
      Library.STALLED.add(library);
      library.createSchema();
      Readers.addTo(library);
      cursor = library.rows().loans(PageRequest.first(2)).next().orElseThrow();
      library.fines().send(new Library.Fine("ada", "björn", new BigDecimal("1.00")));
      library.gifts().start("gift-1", new Library.Gift("chen", "dara", new BigDecimal("3.00")));
      await(
          "only the message and the saga's last step are left",
          () -> creditOf(library, "chen") == 7 && library.outboxLag().pending() == 2);
    }
    dump.save(nodes);
    Files.writeString(dump.folder().resolve(CURSOR), cursor + "\n");
  }
}
