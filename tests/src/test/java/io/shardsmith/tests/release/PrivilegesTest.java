package io.shardsmith.tests.release;

import static io.shardsmith.tests.release.Readers.NAMES;
import static io.shardsmith.tests.release.Readers.await;
import static io.shardsmith.tests.release.Readers.creditOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Analysis;
import io.shardsmith.admin.AnalysisOptions;
import io.shardsmith.admin.Export;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.PartialWriteException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.release.Library.Reader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** Runs a cluster with no more than docs/privileges.md grants. */
@Execution(CONCURRENT)
class PrivilegesTest {
  private static final TenantKey ADA = TenantKey.of("reader", "ada");

  @OnEachEngine
  void theDocumentedGrantsAreEnough(Databases databases, @TempDir Path folder) throws IOException {
    var logins = new Logins(databases, 3);
    create(logins);
    Library library =
        databases.closeLater(ShardedLibrary.open(logins.config(Logins.APPLICATION, 2)));
    Admin admin = databases.closeLater(Admin.open(logins.config(Logins.ADMIN, 2)));

    library.createSchema();
    Readers.addTo(library);
    library.fines().send(new Library.Fine("ada", "chen", BigDecimal.ONE));
    library.gifts().start("g", new Library.Gift("dara", "emil", BigDecimal.TWO));
    assertThat(library.gifts().await("g", Duration.ofMinutes(1)))
        .isEqualTo(new SagaStatus.Completed());
    await("the message is delivered", () -> creditOf(library, "chen") == 9);
    if (databases.engine() != Engine.H2) {
      library.useDistributedTransaction(
          () -> NAMES.forEach(name -> library.rows().addCredit(name, BigDecimal.ONE)));
    }
    assertThatThrownBy(() ->
            library.onEachNode(
                (_, connection) -> connection.createStatement().execute("drop table loan")))
        .isInstanceOf(PartialWriteException.class);

    admin.retireIndex("by_email");
    assertThat(admin.resumeIndexes(OlderClients.REFUSE))
        .map(IndexBuild::outcome)
        .containsOnly(IndexBuild.Outcome.READY);
    var grown =
        CompletableFuture.runAsync(() -> admin.addNode(logins.url(2)), Thread::startVirtualThread);
    int written = 0;
    do {
      String name = "r" + written++;
      library.rows().add(new Reader(name, name, "Bergen", BigDecimal.ONE));
      LockSupport.parkNanos(20_000_000);
    } while (!grown.isDone());
    grown.join();
    library.rows().put(new Library.Book(1, "Beloved"));
    assertThat(library.nodes()).hasSize(3);
    assertThat(NAMES)
        .allSatisfy(name -> assertThat(library.rows().titlesOf(name)).containsExactly("Beloved"));
    assertThat(library.rows().loans(PageRequest.first(10)).items()).hasSameSizeAs(NAMES);
    int added = written;
    await("every write is indexed", () -> library.rows().namesIn("Bergen").size() == added);

    try (Admin reader = Admin.open(logins.config(Logins.READER, 2))) {

      assertThat(reader.export(ADA, Export.Format.JSONL, folder.resolve("ada")).rows())
          .containsEntry("loan", 1L);
      assertThatThrownBy(() -> reader.erase(ADA)).isInstanceOf(DatabaseException.class);
    }
    String measurer = databases.engine() == Engine.H2 ? Logins.ADMIN : Logins.READER;
    try (Admin reader = Admin.open(logins.config(measurer, 2))) {
      assertThat(reader.status().nodes()).hasSize(3);
    }
    assertThat(Analysis.of(logins.config(measurer, 1), AnalysisOptions.DEFAULTS).tables())
        .hasSize(3);
    assertThat(admin.erase(ADA).rows()).containsEntry("loan", 1L);
    assertThat(admin.verify().findings()).isEmpty();
  }

  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void aMoveNamesTheGrantThatItLacks(Databases databases) throws IOException {
    var logins = new Logins(databases, 2);
    boolean postgres = databases.engine() == Engine.POSTGRESQL;
    logins.run(
        postgres
            ? "revoke set on parameter session_replication_role from shop_admin"
            : "revoke process on *.* from shop_admin@'%'");
    create(logins);

    try (Admin admin = Admin.open(logins.config(Logins.ADMIN, 2))) {
      assertThatThrownBy(() -> admin.removeNode("node-2"))
          .isInstanceOf(ClusterException.class)
          .hasMessageContaining(postgres ? "grant set on parameter" : "grant process");
    }
  }

  private static void create(Logins logins) {
    try (Library owner = ShardedLibrary.open(logins.config(Logins.ADMIN, 2))) {
      owner.createSchema();
    }
  }
}
