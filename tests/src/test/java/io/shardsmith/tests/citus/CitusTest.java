package io.shardsmith.tests.citus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.citus.Shop.Customer;
import io.shardsmith.tests.citus.Shop.Product;
import io.shardsmith.tests.citus.Shop.Purchase;
import io.shardsmith.tests.citus.Shop.Sales;
import io.shardsmith.tests.citus.Shop.Visit;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = Coordinator.PROPERTY, matches = ".+")
class CitusTest {
  @AutoClose private final Coordinator coordinator = new Coordinator();
  @AutoClose private final Shop shop = ShardedShop.open(coordinator.config());
  private final Shop.Counter counter = shop.counter();

  @BeforeEach
  void createSchema() {
    shop.createSchema();
  }

  @Test
  void tablesAreDistributedColocatedOrReferences() {
    shop.createSchema();

    assertThat(
            coordinator.rows(
                """
                select string_agg(table_name || ':' || distribution_column, ' '
                                  order by table_name::text)
                from public.citus_tables where pg_table_is_visible(table_name)
                  and table_name::text not like 'shardsmith%'
                group by colocation_id\
                """))
        .containsExactlyInAnyOrder(
            "customer:id purchase:customer_id", "product:<none>", "visit:site");
  }

  @Table
  @Colocate(Customer.class)
  @ForeignKey(Customer.class)
  record Review(
      @ShardKey long customerId,
      @Id @ForeignKey(Product.class) long productId,
      @GlobalIndex(unique = true) String slug) {}

  /** The shop's next version. */
  @ShardedDatabase(entities = {Customer.class, Product.class, Review.class})
  interface Reviewed extends Database {
    Reviews reviews();
  }

  @Repository
  interface Reviews {
    @Insert
    void add(Review review);
  }

  @Test
  void aLaterTableJoinsItsGroup() {
    counter.stock(new Product(1, "ink"));
    counter.addAll(List.of(new Customer(1, "a", "Oslo"), new Customer(2, "b", "Oslo")));

    try (Reviewed next = ShardedReviewed.open(coordinator.config())) {
      next.createSchema();
      next.reviews().add(new Review(1, 1, "good"));

      assertThatThrownBy(() -> next.reviews().add(new Review(2, 1, "good")))
          .isInstanceOf(DuplicateKeyException.class);
      assertThatThrownBy(() -> next.reviews().add(new Review(3, 1, "fine")))
          .hasMessageContaining("review_customer_id_customer_fk");
    }
  }

  @Test
  void citusRoutesJoinsAndMerges() {
    counter.stock(new Product(1, "ink"));
    counter.stock(new Product(2, "pen"));
    counter.addAll(
        LongStream.range(0, 40)
            .mapToObj(id -> new Customer(id, id + "@x", id < 30 ? "Oslo" : "Rome"))
            .toList());
    LongStream.range(0, 40)
        .forEach(id -> counter.sell(new Purchase(id, 1, id < 10 ? 1 : 2, 1, "r" + id)));
    counter.log(new Visit("a", 1, 1));
    counter.log(new Visit("a", 2, 1));

    assertThat(counter.sales("Oslo")).containsExactly(new Sales("ink", 10), new Sales("pen", 20));
    assertThat(counter.inCity("Rome")).isEqualTo(LongStream.range(30, 40).boxed().toList());
    assertThat(counter.byEmail("7@x")).contains(new Customer(7, "7@x", "Oslo"));
    assertThat(counter.visits("a", 2)).containsExactly(new Visit("a", 2, 1));
    String next = counter.page(PageRequest.first(3)).next().orElseThrow();
    assertThat(counter.page(PageRequest.at(next, 2)).items())
        .extracting(Customer::id)
        .containsExactly(3L, 4L);
    assertThatThrownBy(() -> counter.sell(new Purchase(1, 2, 1, 1, "other")))
        .isInstanceOfSatisfying(
            DuplicateKeyException.class, e -> assertThat(e.constraint()).contains("one_per_slot"));
    assertThatThrownBy(() -> counter.sell(new Purchase(1, 2, 99, 2, "other")))
        .hasMessageContaining("purchase_product_id_product_fk");
  }

  @Test
  void aTransactionStillBindsToOneKey() {
    counter.addAll(List.of(new Customer(1, "a", "Oslo"), new Customer(2, "b", "Oslo")));

    assertThatThrownBy(() ->
            shop.useTransaction(() -> {
              counter.setEmail(counter.byEmail("a").orElseThrow().id(), "c");
              counter.byEmail("b");
            }))
        .isInstanceOf(CrossShardException.class);
    shop.useDistributedTransaction(() -> {
      counter.setEmail(1, "c");
      counter.setEmail(2, "a");
    });

    assertThat(counter.byEmail("a").map(Customer::id)).contains(2L);
  }

  @Test
  void everyKindOfWriteTakesAndFreesAUniqueTerm() {
    List<Consumer<Customer>> takers =
        List.of(
            counter::add,
            counter::put,
            it -> counter.addAll(List.of(it)),
            it -> counter.register(it.id(), it.email()));
    List<Consumer<Customer>> freers =
        List.of(
            counter::remove,
            it -> counter.remove(new Customer(it.id(), "not its own", "Oslo")),
            it -> counter.forget(it.email()),
            it -> counter.setEmail(it.id(), null),
            it -> counter.save(new Customer(it.id(), "s" + it.id(), "Oslo")),
            it -> counter.put(new Customer(it.id(), "p" + it.id(), "Oslo")),
            it -> counter.register(it.id(), "r" + it.id()));
    long id = 0;
    for (Consumer<Customer> take : takers) {
      for (Consumer<Customer> free : freers) {
        var holder = new Customer(++id, "wanted", "Oslo");
        take.accept(holder);
        assertThatThrownBy(() -> take.accept(new Customer(-1, "wanted", "Rome")))
            .isInstanceOfSatisfying(
                DuplicateKeyException.class, e -> assertThat(e.constraint()).contains("by_email"));
        free.accept(holder);
      }
    }

    assertThat(counter.inCity("Rome")).isEmpty();
    assertEntriesAreExact();
  }

  @Test
  void termsFollowAChangeOfKey() {
    var customer = new Customer(1, "a", "Oslo");
    counter.stock(new Product(1, "ink"));
    counter.add(customer);
    counter.sell(new Purchase(1, 1, 1, 1, "r"));

    counter.renumber(customer, 2);

    assertThat(counter.purchases(2)).containsExactly(new Purchase(2, 1, 1, 1, "r"));
    assertThatThrownBy(() -> counter.add(customer)).isInstanceOf(DuplicateKeyException.class);
    assertEntriesAreExact();
  }

  @Test
  void racingWritersNeverShareOrLeakATerm() {
    var refused = new AtomicInteger();
    IntStream.range(0, 6)
        .mapToObj(seed ->
            CompletableFuture.runAsync(
                () -> writeAtRandom(new Random(seed), refused), Thread::startVirtualThread))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(refused).hasPositiveValue();
    assertEntriesAreExact();
  }

  @Test
  void aTermIsFreedEvenIfItsEntryCommitsAfterItsRow() throws SQLException {
    counter.add(new Customer(1, "a", "Oslo"));
    String entry = coordinator.rows("select e::text from shardsmith_index_by_email e").getFirst();
    coordinator.rows("delete from shardsmith_index_by_email");
    try (Connection late = DriverManager.getConnection(coordinator.url());
        PreparedStatement insert =
            late.prepareStatement(
                "insert into shardsmith_index_by_email select (?::shardsmith_index_by_email).*")) {
      late.setAutoCommit(false);
      insert.setString(1, entry);
      insert.execute();

      var write = CompletableFuture.runAsync(() -> counter.setEmail(1, "b"));
      Waits.until(
          () -> write.isDone() || !coordinator.rows("select 1 from citus_lock_waits").isEmpty());
      late.commit();
      write.join();
    }

    assertEntriesAreExact();
  }

  @Test
  void rowsAndTermsSurviveCitusMovingAShard() {
    counter.add(new Customer(1, "a", "Oslo"));

    coordinator.rows(
        """
        select citus_move_shard_placement(shardid, p.nodename, p.nodeport, n.nodename, n.nodeport,
                                          'block_writes')
        from pg_dist_shard_placement p join pg_dist_node n
          on n.groupid <> 0 and (n.nodename, n.nodeport) <> (p.nodename, p.nodeport)
        where shardid = get_shard_id_for_distribution_column('customer', 1) limit 1\
        """);
    counter.setEmail(1, "b");
    counter.add(new Customer(2, "a", "Oslo"));

    assertThat(counter.byEmail("b").map(Customer::id)).contains(1L);
    assertEntriesAreExact();
  }

  @Test
  void neitherModeOpensTheOthersTables() {
    assertThatThrownBy(() -> ShardedShop.open(ClusterConfig.ofUrls(coordinator.url())))
        .hasMessageContaining("clients need withCitus()");
    assertThatThrownBy(() -> Admin.open(ClusterConfig.ofUrls(coordinator.url())))
        .hasMessageContaining("take the place of the shardsmith command");
    try (var other = new Coordinator();
        Shop plain = ShardedShop.open(ClusterConfig.ofUrls(other.url()))) {
      plain.createSchema();
      assertThatThrownBy(() -> ShardedShop.open(other.config()))
          .hasMessageContaining("formed without withCitus()");
    }
  }

  private void writeAtRandom(Random random, AtomicInteger refused) {
    for (int i = 0; i < Integer.getInteger("citus.writes", 60); i++) {
      var customer = new Customer(random.nextInt(8), "e" + random.nextInt(6), "Oslo");
      try {
        switch (random.nextInt(6)) {
          case 0 -> counter.add(customer);
          case 1 -> counter.put(customer);
          case 2 -> counter.register(customer.id(), customer.email());
          case 3 -> counter.setEmail(customer.id(), customer.email());
          case 4 -> counter.remove(customer);
          default -> counter.forget(customer.email());
        }
      } catch (DuplicateKeyException | RetryableException _) {
        refused.incrementAndGet();
      }
    }
  }

  private void assertEntriesAreExact() {
    assertThat(coordinator.rows("select email from customer where email is not null"))
        .doesNotHaveDuplicates();
    assertThat(coordinator.rows("select row_token from shardsmith_index_by_email"))
        .containsExactlyInAnyOrderElementsOf(
            coordinator.rows("select shardsmith_token from customer where email is not null"));
  }
}
