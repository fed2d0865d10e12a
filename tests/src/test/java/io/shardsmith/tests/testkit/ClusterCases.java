package io.shardsmith.tests.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.messaging.Messages;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.testkit.TestCluster;
import io.shardsmith.tests.testkit.Library.Book;
import io.shardsmith.tests.testkit.Library.Desk;
import io.shardsmith.tests.testkit.Library.Present;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a test can do with its cluster, on either server. */
abstract class ClusterCases {
  private Library library;
  private Desk desk;
  private TestCluster<Library> cluster;

  /** It would meet duplicates if any test's rows were left. */
  @BeforeEach
  void fill(Library library, Desk desk, TestCluster<Library> cluster) {
    this.library = library;
    this.desk = desk;
    this.cluster = cluster;
    assertThat(library.nodes()).containsExactly("node-1", "node-2", "node-3");
    library.fill();
  }

  @Test
  void aResetLeavesNoRowEntryOrCachedResult() {
    assertThat(desk.titles()).containsExactly("Emma");
    assertThat(desk.byCard("card 3")).isPresent();

    cluster.reset();

    assertThat(desk.titles()).isEmpty();
    assertThat(desk.byCard("card 3")).isEmpty();
    assertThat(
            List.of(
                "reader",
                "book",
                "shardsmith_index_reader_by_card",
                "shardsmith_index_reader_by_town",
                "shardsmith_indexed",
                "shardsmith_outbox"))
        .allSatisfy(table -> assertThat(rowsIn(table)).isZero());
  }

  @Test
  void resetsRaceWithTheRelaysAndLeaveNothing() {
    for (int round = 0; round < Integer.getInteger("resets", 10); round++) {
      cluster.reset();
      assertThat(rowsIn("shardsmith_index_reader_by_town")).isZero();
      library.fill();
    }
  }

  @Test
  void aResetOutlastsADeliveryThatHasBegun(Messages<Present> presents) throws Exception {
    presents.send(new Present(1, 2));
    Present.STARTED.acquire();

    var reset = CompletableFuture.runAsync(cluster::reset, Thread::startVirtualThread);
    Object early =
        reset
            .copy()
            .completeOnTimeout(null, 300, TimeUnit.MILLISECONDS)
            .thenApply(_ -> reset.isDone())
            .join();
    Present.MAY_END.release();
    reset.join();

    assertThat(early).as("whether the reset ended before the delivery").isEqualTo(false);
    assertThat(rowsIn("gift")).isZero();
  }

  @Test
  void countsTheNodesThatCallsVisitOnAnyThread() throws InterruptedException {
    cluster.assertVisits(1, () -> desk.reader(1));
    cluster.assertVisits(3, () -> Thread.startVirtualThread(desk::readers).join());
    cluster.assertVisits(
        0, () -> Thread.ofVirtual().name("shardsmith gauges").start(library::indexLag).join());

    assertThatThrownBy(() -> cluster.assertVisits(1, desk::readers))
        .isInstanceOf(AssertionError.class)
        .hasMessage(
            """
            expected calls to visit 1 of the nodes, and they visited 3
              Desk.readers: SCATTER [node-1, node-2, node-3]\
            """);
  }

  @Test
  void aStoppedNodeFailsOnlyItsOwnKeysAndComesBackWithItsRows() {
    long lost = keyOn("node-2");
    long kept = keyOn("node-3");

    cluster.stopNode("node-2");

    assertThat(library.health()).extracting(NodeHealth::up).containsExactly(true, false, true);
    assertThatThrownBy(() -> desk.reader(lost)).isInstanceOf(NodeUnavailableException.class);
    assertThat(desk.reader(kept)).isPresent();

    cluster.startNode("node-2");

    assertThat(desk.readers()).isEqualTo(Library.READERS);
  }

  @Test
  void namesTheNodesWhenAskedForAnother() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> cluster.stopNode("node-9"))
        .withMessage("there is no node-9; the nodes are [node-1, node-2, node-3]");
  }

  /** Takes a lease's length, so it runs on one server only. */
  void aResetForgetsTheReplicatedWritesThatAStoppedNodeMissed() {
    long key = keyOn("node-2");
    cluster.stopNode("node-2");
    desk.add(new Book(2, "Persuasion"));

    cluster.reset();
    library.fill();

    assertThat(desk.booksFor(key)).isOne();
  }

  private long keyOn(String node) {
    return LongStream.range(0, Library.READERS)
        .filter(id -> cluster.callsOf(() -> desk.reader(id)).getFirst().nodes().contains(node))
        .findFirst()
        .orElseThrow();
  }

  private long rowsIn(String table) {
    return library.onEachNode((_, node) -> count(node, table)).values().stream()
        .reduce(0L, Long::sum);
  }

  private static long count(Connection node, String table) throws SQLException {
    try (Statement statement = node.createStatement();
        ResultSet rows = statement.executeQuery("select count(*) from " + table)) {
      rows.next();
      return rows.getLong(1);
    }
  }
}
