package io.shardsmith.tests.chinook;

import static io.shardsmith.runtime.RouteKind.ANY;
import static io.shardsmith.runtime.RouteKind.INDEX;
import static io.shardsmith.runtime.RouteKind.KEY;
import static io.shardsmith.runtime.RouteKind.KEYS;
import static io.shardsmith.runtime.RouteKind.REPLICATE;
import static io.shardsmith.runtime.RouteKind.SCATTER;

import io.shardsmith.runtime.RouteKind;
import io.shardsmith.tests.chinook.Sales.InvoiceLine;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One call of {@link Questions}, and the route that it should take. */
record Call(RouteKind route, Function<Questions, Object> ask) {
  private static final BigDecimal TEN = new BigDecimal("10.00");
  private static final LocalDateTime NEW_YEAR = LocalDateTime.of(2023, 1, 1, 0, 0);
  private static final List<Integer> SOME = List.of(3, 58, 14, 3, 27, 36, 44, 5, 1000);

  static final List<Call> READS =
      List.of(
          new Call(ANY, q -> q.track(3435)),
          new Call(ANY, Questions::tracks),
          new Call(ANY, Questions::employees),
          new Call(ANY, q -> q.albumsBy("Guns N' Roses")),
          new Call(ANY, Questions::playlistSizes),
          new Call(ANY, q -> q.mediaOfTracksLike("%Love%")),
          new Call(KEY, q -> q.customer(1)),
          new Call(KEY, q -> q.customer(49)),
          new Call(KEY, q -> q.customer(1000)),
          new Call(KEY, q -> q.latestInvoices(2, 3, 1)),
          new Call(KEY, q -> q.largeOrOldInvoices(5, TEN, NEW_YEAR)),
          new Call(KEY, q -> q.summaryOf(6)),
          new Call(KEY, q -> q.summaryOf(1000)),
          new Call(KEY, q -> q.purchases(17)),
          new Call(KEY, q -> q.favouriteGenres(23)),
          new Call(KEY, q -> q.supportRep(31)),
          new Call(KEY, q -> q.runningTotal(45)),
          new Call(KEY, q -> q.aboveOwnAverage(57)),
          new Call(KEY, q -> q.genresNeverBought(59)),
          new Call(KEYS, q -> q.customers(SOME)),
          new Call(KEYS, q -> q.invoicesOfEither(8, 9)),
          new Call(KEYS, q -> q.invoicesOfEither(8, 8)),
          new Call(KEYS, q -> q.largestInvoicesOf(SOME)),
          new Call(KEYS, q -> q.summaryOfAll(SOME)),
          new Call(KEYS, Questions::spendingOfRegulars),
          new Call(INDEX, q -> q.customerByEmail("stanisław.wójcik@wp.pl")),
          new Call(INDEX, q -> q.customerByEmail("nobody@example.com")),
          new Call(INDEX, q -> q.invoicesByEmail("leonekohler@surfeu.de")),
          new Call(INDEX, q -> q.invoiceCountByEmail("luisg@embraer.com.br")),
          new Call(INDEX, q -> q.invoiceCountByEmail("nobody@example.com")),
          new Call(INDEX, q -> q.linesOfInvoice(404)),
          new Call(INDEX, q -> q.invoicesById(List.of(412, 1, 12, 200, 201, 9999))),
          new Call(INDEX, q -> q.salesOfRep(4)),
          new Call(SCATTER, Questions::allCustomers),
          new Call(SCATTER, Questions::allInvoicesByState),
          new Call(SCATTER, Call::allLines),
          new Call(SCATTER, q -> q.largestInvoices(10, 0)),
          new Call(SCATTER, q -> q.largestInvoices(20, 400)),
          new Call(SCATTER, q -> q.summarySince(NEW_YEAR)),
          new Call(SCATTER, q -> q.summarySince(NEW_YEAR.plusYears(50))),
          new Call(SCATTER, Questions::salesByCountry),
          new Call(SCATTER, Questions::averageOfBusyStates),
          new Call(SCATTER, Questions::bestCustomers),
          new Call(SCATTER, Questions::bestArtists),
          new Call(SCATTER, Questions::cities),
          new Call(SCATTER, Questions::tracksSold),
          new Call(SCATTER, q -> q.customersWithLargeInvoices(new BigDecimal("15"))),
          new Call(SCATTER, q -> q.emailsOfFans(2)));

  static final List<Call> WRITES =
      List.of(
          new Call(KEY, q -> q.setCompany(49, "Żabka \\ \"Sp. z o.o.\"")),
          new Call(KEYS, q -> q.charge(SOME, new BigDecimal("0.25"))),
          new Call(INDEX, q -> q.removeFaxes(3)),
          new Call(SCATTER, q -> q.deleteSalesOf(100, 300)),
          new Call(REPLICATE, q -> q.setComposer(2, "O'Brien")));

  private static List<InvoiceLine> allLines(Questions questions) {
    try (Stream<InvoiceLine> lines = questions.allLines()) {
      return lines.toList();
    }
  }
}
