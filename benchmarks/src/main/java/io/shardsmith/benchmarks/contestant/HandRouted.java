package io.shardsmith.benchmarks.contestant;

import static java.time.ZoneOffset.UTC;

import io.shardsmith.benchmarks.shop.Customer;
import io.shardsmith.benchmarks.shop.Order;
import io.shardsmith.benchmarks.shop.Rows;
import io.shardsmith.benchmarks.shop.Total;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import javax.sql.DataSource;

/** What a careful programmer writes without a library: the key modulo the number of nodes. */
public final class HandRouted extends JdbcContestant {
  /** The name of the threads that it fans out on. */
  static final String PREFIX = "jdbc_";

  public static final String THREAD_NAME = "hand-routed";

  private static final Comparator<Order> BY_KEY =
      Comparator.comparingLong(Order::customerId).thenComparingLong(Order::id);
  private static final Comparator<Order> BY_DATE =
      Comparator.comparing(Order::placedAt).thenComparing(BY_KEY);
  private static final Comparator<Order> LARGEST_FIRST =
      Comparator.comparing(Order::total).reversed().thenComparing(BY_KEY);

  private final Directory directory;
  private final String customersById = sql.selectCustomer + " where id = any(?)";
  private final String customerWithEmail = sql.selectCustomer + " where id = ? and email = ?";

  public HandRouted(Pools pools) {
    super(pools, PREFIX);
    pools.execute("create table decision (id uuid primary key)");
    directory = new Directory(pools, sql.insertCustomer);
  }

  @Override
  public String name() {
    return "JDBC";
  }

  @Override
  DataSource nodeOf(long customerId) {
    return pools.nodes().get(pools.nodeOf(customerId));
  }

  @Override
  public List<Order> largestOrders() {
    return merge(sql.largestOrders, _ -> {}, LARGEST_FIRST).subList(0, 10);
  }

  @Override
  public Set<Total> totalsByStatus(Instant before) {
    return totals(sql.totalsByStatus, s -> s.setObject(1, before.atOffset(UTC)));
  }

  @Override
  public Set<Total> totalsByCountry(long below) {
    return totals(sql.totalsByCountry, s -> s.setLong(1, below));
  }

  @Override
  public List<Customer> customers(List<Long> ids) {
    return FanOut.concat(
        byNode(pools, ids, id -> id).values(),
        own -> {
          long[] keys = own.stream().mapToLong(id -> id).toArray();
          return Jdbc.list(
              nodeOf(keys[0]), customersById, s -> s.setObject(1, keys), Mapping::customer);
        });
  }

  @Override
  public List<Order> ordersAt(int offset) {
    Jdbc.Binder allUpToThePage =
        statement -> {
          statement.setInt(1, offset + 20);
          statement.setInt(2, 0);
        };
    return merge(sql.ordersByDate, allUpToThePage, BY_DATE).subList(offset, offset + 20);
  }

  @Override
  public List<Order> pageByCursor() {
    return merge(sql.ordersAfter, s -> Mapping.bindPlace(s, CURSOR), BY_DATE).subList(0, 20);
  }

  @Override
  public Customer customerByEmail(String email) {
    long id = directory.customerId(email);
    Jdbc.Binder binder =
        statement -> {
          statement.setLong(1, id);
          statement.setString(2, email);
        };
    return Jdbc.list(nodeOf(id), customerWithEmail, binder, Mapping::customer).getFirst();
  }

  @Override
  public void addOrders(List<Order> orders) {
    try (var write = new SpanningWrite(pools)) {
      write.write(
          orders,
          Order::customerId,
          (c, own) -> Jdbc.batch(c, sql.insertOrder, own, Mapping::bind));
      write.commit();
    }
  }

  @Override
  public void addCustomer(Customer customer) {
    directory.add(customer);
  }

  @Override
  public void addCustomers(List<Customer> customers) {
    directory.addAll(customers);
  }

  /** The payer's commit stores the decision, so only the payee's part is prepared. */
  @Override
  public void transfer(long payer) {
    long payee = Rows.payee(payer, pools::nodeOf);
    UUID id = Jdbc.newId();
    Jdbc.inTransaction(
        nodeOf(payer),
        decider -> {
          charge(decider, payer, Rows.CENT.negate());
          try (Connection participant = nodeOf(payee).getConnection();
              Statement statement = participant.createStatement()) {
            participant.setAutoCommit(false);
            charge(participant, payee, Rows.CENT);
            Jdbc.update(decider, "insert into decision values (?)", s -> s.setObject(1, id));
            statement.execute("prepare transaction '" + id + "'");
            decider.commit();
            participant.setAutoCommit(true);
            statement.execute("commit prepared '" + id + "'");
          }
        });
  }

  private List<Order> merge(String query, Jdbc.Binder binder, Comparator<Order> order) {
    List<Order> rows =
        FanOut.concat(pools.nodes(), node -> Jdbc.list(node, query, binder, Mapping::order));
    // The sort finds the nodes' runs, and only merges them.
    rows.sort(order);
    return rows;
  }

  private Set<Total> totals(String query, Jdbc.Binder binder) {
    Map<String, Total> totals = new HashMap<>();
    for (Total part :
        FanOut.concat(pools.nodes(), node -> Jdbc.list(node, query, binder, Mapping::total))) {
      totals.merge(part.label(), part, Total::plus);
    }
    return new HashSet<>(totals.values());
  }
}
