package io.shardsmith.tests.merging;

import static io.shardsmith.tests.merging.Market_Tables.PRODUCT;
import static io.shardsmith.tests.merging.Market_Tables.SALE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.InvalidCursorException;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.merging.Market.Figure;
import io.shardsmith.tests.merging.Market.Sample;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.SortField;
import org.junit.jupiter.api.BeforeEach;

/** Pages hold every row once and in order, either way, and their cursors hold on any layout. */
class PagingTest {
  private static final BigDecimal FLOOR = new BigDecimal("90.00");

  private Layouts layouts;
  private Listings listings;

  @BeforeEach
  void open(Engine engine) {
    layouts = Layouts.SHARED.on(engine);
    listings = layouts.sharded().listings();
  }

  @OnEachEngine
  void tiesAreBrokenByThePrimaryKey() {
    assertPages(
        (l, page) -> l.dearest(FLOOR, page),
        31,
        Long.class,
        "select id from sale where total > 90 order by total desc, shopper_id desc, id desc");
    assertPages(Listings::unordered, 20, Long.class, "select id from shopper order by id");
  }

  @OnEachEngine
  void nullsAndMixedDirections() {
    assertPages(
        Listings::byNullsInMixedDirections,
        11,
        Long.class,
        """
        select id from sale where total > 90 or total < 1
        order by quantity desc, fee, status desc, shopper_id desc, id desc\
        """);
  }

  @OnEachEngine
  void everyTypeOfKey() {
    assertPages(
        Listings::byEveryType,
        9,
        Long.class,
        """
        select id from sale where total > 95
        order by gift, slot, volume desc, weight, tag, sold_at, due, receipt\
        """);
    assertPages(
        Listings::byCollations,
        3,
        Long.class,
        "select id from shopper order by shirt desc, nick, country, upper(name), id");
  }

  @OnEachEngine
  void joins() {
    assertPages(
        Listings::byAnotherGroupsValue,
        14,
        Long.class,
        "select id from shopper h order by (select name from seller r where r.id = h.id), id");
    assertPages(
        Listings::overAnOuterJoin,
        7,
        Long.class,
        """
        select s.id from shopper h left join sale s on s.shopper_id = h.id and s.total > 98
        order by h.name, h.id, s.id\
        """);
    assertPages(
        Listings::acrossGroups,
        12,
        Long.class,
        """
        select s.id from sale s join seller r on r.id = s.seller_id where s.total > 97
        order by r.name, s.shopper_id, s.id\
        """);
  }

  @OnEachEngine
  void groupsAndWindows() {
    assertPages(
        Listings::groupsByKey,
        8,
        Long.class,
        "select shopper_id from sale group by shopper_id order by count(*) desc, shopper_id desc");
    assertPages(
        Listings::groupsAcrossNodes,
        5,
        Figure.class,
        """
        select seller_code as k, avg(quantity) as v from sale group by seller_code
        having count(*) > 85 order by count(*), seller_code\
        """);
    assertPages(
        Listings::distinctRows,
        5,
        Figure.class,
        "select distinct name as k, length(nick) as v from shopper order by v desc, k desc");
    assertPages(
        Listings::windows,
        13,
        Figure.class,
        "select name as k, rank() over (order by name) as v from shopper order by v, id");
  }

  @OnEachEngine
  void routesOfOneNode() {
    assertPages(
        (l, page) -> l.ofShopper(3, page),
        10,
        Long.class,
        "select id from sale where shopper_id = 3 order by status, id");
    assertPages(Listings::products, 3, Long.class, "select id from product order by title, id");
    assertThat(layouts.sharded().inTransaction(() -> listings.ofShopper(3, PageRequest.first(4))))
        .isEqualTo(listings.ofShopper(3, PageRequest.first(4)));
  }

  @OnEachEngine
  void theCallersFilterAndOrder() {
    Condition dear = SALE.TOTAL.gt(FLOOR);
    List<SortField<?>> order =
        List.of(SALE.QUANTITY.desc().nullsFirst(), PRODUCT.TITLE.asc(), SALE.FEE.asc().nullsLast());
    assertPages(
        (l, page) -> l.browse(dear, order, page),
        23,
        Long.class,
        """
        select s.id from product p join sale s on s.product_id = p.id where total > 90
        order by quantity is null desc, quantity desc, title, fee is null, fee, p.id, shopper_id, s.id\
        """);

    String cursor =
        listings.browse(dear, List.of(SALE.TOTAL.asc()), PageRequest.first(2)).next().orElseThrow();
    assertThatThrownBy(
            () -> listings.browse(dear, List.of(SALE.FEE.asc()), PageRequest.at(cursor, 2)))
        .hasMessage("Listings.browse: the cursor is from another query");
  }

  /** MariaDB sorts by only the start of a long text, and compares all of it. */
  @OnEachEngine
  void textsThatDifferOnlyFarFromTheirStart() {
    List<Sample> rows =
        IntStream.range(0, 12)
            .mapToObj(i ->
                new Sample(i, i, "x".repeat(2000) + (i * 5 % 12), null, null, null, null, null))
            .toList();
    layouts.sharded().loading().samples(rows);
    var seen = new ArrayList<Long>();
    for (var request = Optional.of(PageRequest.first(2));
        request.isPresent() && seen.size() < 20; ) {
      Page<Long> page = listings.byLongText(request.get());
      seen.addAll(page.items());
      request = page.next().map(next -> PageRequest.at(next, 2));
    }
    layouts.sharded().loading().remove(rows);
    assertThat(seen).containsExactlyInAnyOrderElementsOf(rows.stream().map(Sample::id).toList());
  }

  @OnEachEngine
  void aCursorOutlivesItsRow() {
    List<Sample> rows =
        IntStream.range(0, 6)
            .mapToObj(x -> new Sample(x, x, null, null, x, null, null, null))
            .toList();
    Market.Loading loading = layouts.sharded().loading();
    loading.samples(rows);
    String next = listings.samples(PageRequest.first(2)).next().orElseThrow();
    loading.remove(rows.subList(1, 3));
    assertThat(listings.samples(PageRequest.at(next, 2)).items()).isEqualTo(rows.subList(3, 5));

    loading.remove(rows.subList(3, 6));
    Page<Sample> empty = listings.samples(PageRequest.at(next, 2));
    assertThat(empty.items()).isEmpty();
    assertThat(empty.next()).isEmpty();
    assertThat(listings.samples(PageRequest.at(empty.previous().orElseThrow(), 2)))
        .isEqualTo(new Page<>(rows.subList(0, 1), Optional.empty(), Optional.empty()));
    loading.remove(rows.subList(0, 1));
  }

  @OnEachEngine(Engine.H2)
  void aBadCursorIsAClearError() {
    String cursor = listings.unordered(PageRequest.first(2)).next().orElseThrow();
    assertThatThrownBy(() -> listings.products(PageRequest.at(cursor, 2)))
        .isInstanceOf(InvalidCursorException.class)
        .hasMessage("Listings.products: the cursor is from another query");
    assertThatThrownBy(() -> listings.unordered(PageRequest.at(cursor.substring(1), 2)))
        .isInstanceOf(InvalidCursorException.class)
        .hasMessageStartingWith("Listings.unordered: the cursor is damaged");
    assertThat(listings.unordered(PageRequest.at(cursor + "\r\n", 1)).items()).containsExactly(3L);
  }

  /** Walks to each end and steps back at each page, taking turns between the two layouts. */
  private <T> void assertPages(
      BiFunction<Listings, PageRequest, Page<T>> method, int size, Class<T> row, String sql) {
    List<T> expected = layouts.oracle().list(row, sql);
    assertThat(expected.size()).isGreaterThan(2 * size);
    List<Listings> turns = List.of(listings, layouts.single().listings());

    Page<T> page = method.apply(listings, PageRequest.first(size));
    assertThat(page.previous()).isEmpty();
    var forwards = new ArrayList<>(page.items());
    for (int turn = 1; page.next().isPresent() && forwards.size() <= expected.size(); turn++) {
      Page<T> next = method.apply(turns.get(turn % 2), PageRequest.at(page.next().get(), size));
      assertThat(
              method.apply(listings, PageRequest.at(next.previous().orElseThrow(), size)).items())
          .isEqualTo(page.items());
      page = next;
      forwards.addAll(page.items());
    }
    assertThat(forwards).isEqualTo(expected);

    page = method.apply(listings, PageRequest.last(size));
    assertThat(page.next()).isEmpty();
    var backwards = new ArrayList<>(page.items());
    for (int turn = 0; page.previous().isPresent() && backwards.size() <= expected.size(); turn++) {
      page = method.apply(turns.get(turn % 2), PageRequest.at(page.previous().get(), size));
      backwards.addAll(0, page.items());
    }
    assertThat(backwards).isEqualTo(expected);
  }
}
