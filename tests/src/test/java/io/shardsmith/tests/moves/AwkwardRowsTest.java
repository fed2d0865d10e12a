package io.shardsmith.tests.moves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.move.Move;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Keys of every type, rows that name each other, and a map of many pieces, under a throttle. */
@Execution(ExecutionMode.CONCURRENT)
class AwkwardRowsTest {
  private static final int SHELVES = 30;
  private static final int ROWS_PER_SECOND = 200;
  private static final List<String> TEXTS = List.of("", "a,b", "it's \\ \"é😀\" ?", "A ", "$$");

  @ShardedDatabase(entities = {Library.Shelf.class, Library.Book.class})
  interface Library extends Database {
    Rows rows();

    @Table("shelf")
    record Shelf(@ShardKey long room, @Id int id, @Nullable Integer next) {}

    @Table("book")
    @Colocate(Shelf.class)
    record Book(
        @ShardKey long room,
        @Id @Column(length = 40) String title,
        @Id @Column(precision = 30, scale = 2) BigDecimal price,
        @Id Instant bought,
        @Id LocalDate printed,
        @Id UUID copy,
        @Id boolean bound,
        @Id long serial,
        float weight,
        int loans) {}

    @Repository
    interface Rows {
      @Insert
      void addShelves(List<Shelf> shelves);

      @Insert
      void addBooks(List<Book> books);

      @Query("update shelf set next = 1 - id where room = :room")
      void link(long room);

      @Query("update book set loans = loans + 1 where room = :room")
      void lend(long room);

      @ScatterGather
      @Query("select * from shelf order by room, id")
      List<Shelf> shelves();

      @ScatterGather
      @Query("select * from book order by room, serial")
      List<Book> books();
    }
  }

  @OnEachEngine
  void arriveAsTheyLeft(Databases databases) {
    var rig = new Rig(databases);
    Library library = databases.closeLater(ShardedLibrary.open(rig.config()));
    library.createSchema();
    Library.Rows rows = library.rows();
    rig.onEach(
        "alter table shelf add constraint ring foreign key (room, next) references shelf (room, id)");
    for (long room = 0; room < SHELVES; room++) {
      rows.addShelves(List.of(new Library.Shelf(room, 0, null), new Library.Shelf(room, 1, null)));
      rows.link(room);
      rows.addBooks(booksIn(room));
    }
    long before = rig.count(1, "book");
    // Three quarters of node-1's tokens, in more pieces than MariaDB's guards tell apart.
    long width = Long.MAX_VALUE / 40;
    List<Range<Integer>> pieces =
        LongStream.range(0, 40)
            .mapToObj(i ->
                new Range<>(
                    Long.MIN_VALUE + i * width, Long.MIN_VALUE + i * width + width / 4 * 3, 2))
            .toList();
    var copying = new AtomicLong();
    var expected = new AtomicReference<List<Object>>();
    rig.at("copying", () -> copying.set(-System.nanoTime()));
    rig.at(
        "catching up",
        () -> {
          copying.addAndGet(System.nanoTime());
          LongStream.range(0, SHELVES).forEach(rows::lend);
          LongStream.range(0, SHELVES).forEach(rows::link);
          expected.set(List.of(rows.shelves(), rows.books()));
        });
    rig.at("cleaning", () -> assertUnchangedUpsertIsRefused(rig));

    rig.mover.run(
        List.of(new Move("shelf", 1, 2, pieces)), Throttle.NONE.withRowsPerSecond(ROWS_PER_SECOND));

    long moved = before - rig.count(1, "book");
    assertThat(moved).isBetween(1L, before - 1);
    assertThat(Duration.ofNanos(copying.get()))
        .isGreaterThan(Duration.ofSeconds(moved).dividedBy(ROWS_PER_SECOND));
    assertThat(List.of(rows.shelves(), rows.books())).isEqualTo(expected.get());
    LongStream.range(0, SHELVES).forEach(rows::lend);
    assertThat(rows.books()).hasSize(SHELVES * TEXTS.size()).allMatch(book -> book.loans() == 2);
    rig.assertSettled();
  }

  /**
   * It would tell a stale client that the value is stored, which the new owner may have changed.
   */
  private static void assertUnchangedUpsertIsRefused(Rig rig) {
    String rows = "select * from shelf";
    String upsert =
        switch (rig.databases.engine()) {
          case POSTGRESQL ->
              "insert into shelf "
                  + rows
                  + " on conflict (room, id) do update set next = excluded.next";
          case MARIADB -> "insert into shelf " + rows + " s on duplicate key update next = s.next";
          case H2 -> "merge into shelf " + rows;
        };
    assertThatThrownBy(() -> rig.node(1).update(upsert))
        .hasStackTraceContaining("shardsmith_not_owned");
  }

  /** Neighbouring serials and prices are equal as doubles. */
  private static List<Library.Book> booksIn(long room) {
    return IntStream.range(0, TEXTS.size())
        .mapToObj(i ->
            new Library.Book(
                room,
                TEXTS.get(i),
                new BigDecimal("-1234567890123456789012345678.0" + i),
                Instant.parse("2026-10-25T01:30:00.000001Z"),
                LocalDate.of(1582, 10, 10),
                new UUID(-1, i),
                i % 2 == 0,
                Long.MAX_VALUE - i,
                1 / 3f,
                0))
        .toList();
  }
}
