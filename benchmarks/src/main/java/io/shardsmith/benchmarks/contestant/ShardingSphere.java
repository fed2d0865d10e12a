package io.shardsmith.benchmarks.contestant;

import static java.time.ZoneOffset.UTC;

import io.shardsmith.benchmarks.shop.Customer;
import io.shardsmith.benchmarks.shop.Order;
import io.shardsmith.benchmarks.shop.Rows;
import io.shardsmith.benchmarks.shop.Total;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;

/** Plain JDBC on ShardingSphere's data source, which routes and merges at run time. */
public final class ShardingSphere extends JdbcContestant {
  private final DataSource cluster;
  private final Map<Integer, String> customersById = new ConcurrentHashMap<>();
  private final String customerWithEmail = sql.selectCustomer + " where email = ?";

  public ShardingSphere(Pools pools) {
    super(pools, SphereRules.PREFIX);
    cluster = SphereRules.open(pools);
  }

  @Override
  public String name() {
    return "ShardingSphere";
  }

  @Override
  DataSource nodeOf(long customerId) {
    return cluster;
  }

  @Override
  public List<Order> largestOrders() {
    return Jdbc.list(cluster, sql.largestOrders, _ -> {}, Mapping::order);
  }

  @Override
  public Set<Total> totalsByStatus(Instant before) {
    Jdbc.Binder binder = statement -> statement.setObject(1, before.atOffset(UTC));
    return new HashSet<>(Jdbc.list(cluster, sql.totalsByStatus, binder, Mapping::total));
  }

  @Override
  public Set<Total> totalsByCountry(long below) {
    return new HashSet<>(
        Jdbc.list(cluster, sql.totalsByCountry, s -> s.setLong(1, below), Mapping::total));
  }

  @Override
  public List<Customer> customers(List<Long> ids) {
    String query =
        customersById.computeIfAbsent(
            ids.size(),
            size -> sql.selectCustomer + " where id in (?" + ", ?".repeat(size - 1) + ")");
    Jdbc.Binder binder =
        statement -> {
          for (int i = 0; i < ids.size(); i++) {
            statement.setLong(i + 1, ids.get(i));
          }
        };
    return Jdbc.list(cluster, query, binder, Mapping::customer);
  }

  @Override
  public List<Order> ordersAt(int offset) {
    Jdbc.Binder binder =
        statement -> {
          statement.setInt(1, 20);
          statement.setInt(2, offset);
        };
    return Jdbc.list(cluster, sql.ordersByDate, binder, Mapping::order);
  }

  @Override
  public List<Order> pageByCursor() {
    return Jdbc.list(cluster, sql.ordersAfter, s -> Mapping.bindPlace(s, CURSOR), Mapping::order);
  }

  /** It has no global index, so it asks every node. */
  @Override
  public Customer customerByEmail(String email) {
    return Jdbc.list(cluster, customerWithEmail, s -> s.setString(1, email), Mapping::customer)
        .getFirst();
  }

  @Override
  public void addOrders(List<Order> orders) {
    Jdbc.inTransaction(cluster, c -> Jdbc.batch(c, sql.insertOrder, orders, Mapping::bind));
  }

  /** Its default transaction, whose two commits are not atomic. */
  @Override
  public void transfer(long payer) {
    Jdbc.inTransaction(
        cluster,
        connection -> {
          charge(connection, payer, Rows.CENT.negate());
          charge(connection, Rows.payee(payer, pools::nodeOf), Rows.CENT);
        });
  }

  /** A plain insert: nothing keeps the email unique across nodes. */
  @Override
  public void addCustomer(Customer customer) {
    Jdbc.update(cluster, sql.insertCustomer, s -> Mapping.bind(s, customer));
  }

  @Override
  public void addCustomers(List<Customer> customers) {
    Jdbc.inTransaction(cluster, c -> Jdbc.batch(c, sql.insertCustomer, customers, Mapping::bind));
  }
}
