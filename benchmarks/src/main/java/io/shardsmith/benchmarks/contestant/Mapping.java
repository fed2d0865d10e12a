package io.shardsmith.benchmarks.contestant;

import static java.time.ZoneOffset.UTC;

import io.shardsmith.benchmarks.shop.Customer;
import io.shardsmith.benchmarks.shop.Order;
import io.shardsmith.benchmarks.shop.OrderLine;
import io.shardsmith.benchmarks.shop.Purchase;
import io.shardsmith.benchmarks.shop.Total;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;

/** Rows to and from JDBC, by position. */
final class Mapping {
  private Mapping() {}

  static Order order(ResultSet row) throws SQLException {
    return new Order(
        row.getLong(1),
        row.getLong(2),
        Order.Status.valueOf(row.getString(3)),
        row.getBigDecimal(4),
        instant(row, 5));
  }

  static Customer customer(ResultSet row) throws SQLException {
    return new Customer(
        row.getLong(1), row.getString(2), row.getString(3), row.getString(4), row.getBigDecimal(5));
  }

  static Purchase purchase(ResultSet row) throws SQLException {
    return new Purchase(instant(row, 1), row.getLong(2), row.getInt(3));
  }

  static Total total(ResultSet row) throws SQLException {
    return new Total(row.getString(1), row.getLong(2), row.getBigDecimal(3));
  }

  static void bind(PreparedStatement statement, Order order) throws SQLException {
    statement.setLong(1, order.customerId());
    statement.setLong(2, order.id());
    statement.setString(3, order.status().name());
    statement.setBigDecimal(4, order.total());
    statement.setObject(5, order.placedAt().atOffset(UTC));
  }

  static void bind(PreparedStatement statement, Customer customer) throws SQLException {
    statement.setLong(1, customer.id());
    statement.setString(2, customer.email());
    statement.setString(3, customer.name());
    statement.setString(4, customer.country());
    statement.setBigDecimal(5, customer.spent());
  }

  static void bind(PreparedStatement statement, OrderLine line) throws SQLException {
    statement.setLong(1, line.customerId());
    statement.setLong(2, line.orderId());
    statement.setLong(3, line.productId());
    statement.setInt(4, line.quantity());
  }

  /** Binds the place in the order by date that a keyset query starts after. */
  static void bindPlace(PreparedStatement statement, Order last) throws SQLException {
    statement.setObject(1, last.placedAt().atOffset(UTC));
    statement.setLong(2, last.customerId());
    statement.setLong(3, last.id());
  }

  private static Instant instant(ResultSet row, int column) throws SQLException {
    return row.getObject(column, OffsetDateTime.class).toInstant();
  }
}
