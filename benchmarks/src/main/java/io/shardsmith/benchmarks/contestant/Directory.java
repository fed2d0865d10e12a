package io.shardsmith.benchmarks.contestant;

import io.shardsmith.benchmarks.shop.Customer;
import io.shardsmith.benchmarks.shop.Rows;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;

/**
 * A hand-written table from email to customer, sharded by email. A write takes the steps of
 * Shardsmith's protocol that an unclaimed email needs: the row and a marker, then the entry's
 * commit, then the row's.
 */
final class Directory {
  private static final String FIND = "select customer_id from directory where email = ?";
  private static final String CLAIM =
      "insert into directory (email, customer_id, stamp) values (?, ?, ?) on conflict do nothing";
  private static final String MARK =
      "insert into marker values (?); delete from marker where id = ?";

  private final Pools pools;
  private final String insertCustomer;
  private final String insertAndMark;

  Directory(Pools pools, String insertCustomer) {
    this.pools = pools;
    this.insertCustomer = insertCustomer;
    insertAndMark = insertCustomer + "; " + MARK;
    pools.execute(
        """
        create table directory (
          email varchar(255) collate "C" primary key, customer_id bigint not null, stamp uuid not null);
        create table marker (id uuid primary key)\
        """);
    claimAll(Rows.range(0, Rows.CUSTOMERS, Rows::customer), Jdbc.newId());
  }

  long customerId(String email) {
    return Jdbc.list(
            nodeOf(email.hashCode()), FIND, s -> s.setString(1, email), row -> row.getLong(1))
        .getFirst();
  }

  void add(Customer customer) {
    UUID stamp = Jdbc.newId();
    Jdbc.inTransaction(
        nodeOf(customer.id()),
        connection -> {
          Jdbc.update(
              connection,
              insertAndMark,
              statement -> {
                Mapping.bind(statement, customer);
                bindMarker(statement, 6, stamp);
              });
          requireClaimed(
              Jdbc.update(
                  nodeOf(customer.email().hashCode()), CLAIM, s -> bindEntry(s, customer, stamp)));
        });
  }

  void addAll(List<Customer> customers) {
    UUID stamp = Jdbc.newId();
    try (var rows = new SpanningWrite(pools)) {
      rows.write(
          customers,
          Customer::id,
          (connection, own) -> {
            Jdbc.batch(connection, insertCustomer, own, Mapping::bind);
            Jdbc.update(connection, MARK, statement -> bindMarker(statement, 1, stamp));
          });
      claimAll(customers, stamp);
      rows.commit();
    }
  }

  private void claimAll(List<Customer> customers, UUID stamp) {
    try (var entries = new SpanningWrite(pools)) {
      entries.write(
          customers,
          customer -> customer.email().hashCode(),
          (connection, own) ->
              requireClaimed(
                  Jdbc.batch(
                      connection, CLAIM, own, (s, customer) -> bindEntry(s, customer, stamp))));
      entries.commit();
    }
  }

  private DataSource nodeOf(long key) {
    return pools.nodes().get(pools.nodeOf(key));
  }

  private static void bindMarker(PreparedStatement statement, int first, UUID stamp)
      throws SQLException {
    statement.setObject(first, stamp);
    statement.setObject(first + 1, stamp);
  }

  private static void bindEntry(PreparedStatement statement, Customer customer, UUID stamp)
      throws SQLException {
    statement.setString(1, customer.email());
    statement.setLong(2, customer.id());
    statement.setObject(3, stamp);
  }

  private static void requireClaimed(int... counts) {
    if (Arrays.stream(counts).anyMatch(count -> count == 0)) {
      throw new IllegalStateException("An email is taken");
    }
  }
}
