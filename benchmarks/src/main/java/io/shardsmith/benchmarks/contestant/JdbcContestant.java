package io.shardsmith.benchmarks.contestant;

import io.shardsmith.benchmarks.shop.Customer;
import io.shardsmith.benchmarks.shop.Order;
import io.shardsmith.benchmarks.shop.OrderLine;
import io.shardsmith.benchmarks.shop.Purchase;
import io.shardsmith.benchmarks.shop.Queries;
import io.shardsmith.benchmarks.shop.Rows;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import javax.sql.DataSource;

/** The single-key calls, which are the same JDBC whether we or ShardingSphere pick the node. */
abstract class JdbcContestant implements Contestant, Queries {
  /** The last order before the deep page. */
  static final Order CURSOR = Rows.order(Rows.DEPTH - 1);

  final Pools pools;
  final PlainSql sql;

  JdbcContestant(Pools pools, String tablePrefix) {
    this.pools = pools;
    sql = new PlainSql(tablePrefix);
    pools.execute(sql.schema);
    List<OrderLine> lines =
        Rows.range(0, Rows.ORDERS, Rows::lines).stream().flatMap(List::stream).toList();
    load(
        pools,
        sql.insertCustomer,
        Rows.range(0, Rows.CUSTOMERS, Rows::customer),
        Customer::id,
        Mapping::bind);
    load(
        pools,
        sql.insertOrder,
        Rows.range(0, Rows.ORDERS, Rows::order),
        Order::customerId,
        Mapping::bind);
    load(pools, sql.insertLine, lines, OrderLine::customerId, Mapping::bind);
  }

  static <T> void load(
      Pools pools, String insert, List<T> rows, ToLongFunction<T> key, Jdbc.RowBinder<T> binder) {
    byNode(pools, rows, key)
        .forEach((node, own) ->
            Jdbc.inTransaction(pools.nodes().get(node), c -> Jdbc.batch(c, insert, own, binder)));
  }

  static <T> Map<Integer, List<T>> byNode(Pools pools, List<T> rows, ToLongFunction<T> key) {
    return rows.stream().collect(Collectors.groupingBy(row -> pools.nodeOf(key.applyAsLong(row))));
  }

  /** Where to send a statement about one customer. */
  abstract DataSource nodeOf(long customerId);

  @Override
  public final Queries queries() {
    return this;
  }

  @Override
  public final Order order(long customerId, long id) {
    return Jdbc.list(nodeOf(customerId), sql.order, orderKey(customerId, id), Mapping::order)
        .getFirst();
  }

  @Override
  public final List<Order> latestOrders(long customerId) {
    return Jdbc.list(
        nodeOf(customerId), sql.latestOrders, s -> s.setLong(1, customerId), Mapping::order);
  }

  @Override
  public final List<Purchase> purchases(long customerId, long orderId) {
    return Jdbc.list(
        nodeOf(customerId), sql.purchases, orderKey(customerId, orderId), Mapping::purchase);
  }

  @Override
  public final void addOrder(Order order) {
    Jdbc.update(nodeOf(order.customerId()), sql.insertOrder, s -> Mapping.bind(s, order));
  }

  @Override
  public final void checkOut(Order order, OrderLine line) {
    Jdbc.inTransaction(
        nodeOf(order.customerId()),
        connection -> {
          Jdbc.update(connection, sql.insertOrder, s -> Mapping.bind(s, order));
          Jdbc.update(connection, sql.insertLine, s -> Mapping.bind(s, line));
          charge(connection, order.customerId(), order.total());
        });
  }

  final void charge(Connection connection, long customerId, BigDecimal amount) throws SQLException {
    Jdbc.update(
        connection,
        sql.charge,
        statement -> {
          statement.setBigDecimal(1, amount);
          statement.setLong(2, customerId);
        });
  }

  private static Jdbc.Binder orderKey(long customerId, long id) {
    return statement -> {
      statement.setLong(1, customerId);
      statement.setLong(2, id);
    };
  }
}
