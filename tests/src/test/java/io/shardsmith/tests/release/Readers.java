package io.shardsmith.tests.release;

import io.shardsmith.tests.Waits;
import io.shardsmith.tests.release.Library.Book;
import io.shardsmith.tests.release.Library.Loan;
import io.shardsmith.tests.release.Library.Reader;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The library's rows: readers with a credit of 10, and a loan each that is due in their order. */
final class Readers {
  static final List<String> NAMES =
      List.of("ada", "Ada", "björn", "chen", "dara", "emil", "fay", "gus");

  private Readers() {}

  static void addTo(Library library) {
    library.rows().put(new Book(1, "Kindred"));
    Instant due = Instant.parse("2026-03-29T01:30:00.123456Z");
    for (String name : NAMES) {
      library.rows().add(new Reader(name, name + "@example.com", "Oslo", new BigDecimal("10.00")));
      library.rows().add(new Loan(name, 0, 1, due.plusSeconds(NAMES.indexOf(name)), null));
    }
    await("the index catches up", () -> library.rows().namesIn("Oslo").size() == NAMES.size());
  }

  static int creditOf(Library library, String name) {
    return library.rows().reader(name).orElseThrow().credit().intValueExact();
  }

  static void await(String what, BooleanSupplier condition) {
    Waits.until(what, Duration.ofMinutes(1), condition);
  }
}
