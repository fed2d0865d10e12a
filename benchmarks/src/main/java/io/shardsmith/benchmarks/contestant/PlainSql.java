package io.shardsmith.benchmarks.contestant;

/** The SQL of a contestant that has its own copy of the tables, named with a prefix. */
final class PlainSql {
  final String schema;
  final String order;
  final String latestOrders;
  final String purchases;
  final String largestOrders;
  final String totalsByStatus;
  final String totalsByCountry;
  final String selectCustomer;
  final String ordersByDate;
  final String ordersAfter;
  final String insertCustomer;
  final String insertOrder;
  final String insertLine;
  final String charge;

  PlainSql(String prefix) {
    String customers = prefix + "customer";
    String orders = prefix + "orders";
    String lines = prefix + "order_line";
    String selectOrder = "select customer_id, id, status, total, placed_at from " + orders;
    String byDate = " order by placed_at, customer_id, id limit ";

    // Shardsmith's own column types and indexes, without its token.
    schema =
        """
        create table %1$s (like customer including all);
        create table %2$s (like orders including all);
        create table %3$s (like order_line including all);
        alter table %1$s drop column shardsmith_token, add unique (email);
        alter table %2$s drop column shardsmith_token;
        alter table %3$s drop column shardsmith_token\
        """
            .formatted(customers, orders, lines);
    order = selectOrder + " where customer_id = ? and id = ?";
    latestOrders = selectOrder + " where customer_id = ? order by placed_at desc limit 20";
    purchases =
        """
        select o.placed_at, l.product_id, l.quantity
        from %s o join %s l on l.customer_id = o.customer_id and l.order_id = o.id
        where o.customer_id = ? and o.id = ? order by l.product_id\
        """
            .formatted(orders, lines);
    largestOrders = selectOrder + " order by total desc, customer_id, id limit 10";
    totalsByStatus =
        "select status, count(*), sum(total) from "
            + orders
            + " where placed_at < ? group by status";
    totalsByCountry =
        "select country, count(*), sum(spent) from "
            + customers
            + " where id >= 0 and id < ? group by country";
    selectCustomer = "select id, email, name, country, spent from " + customers;
    ordersByDate = selectOrder + byDate + "? offset ?";
    ordersAfter = selectOrder + " where (placed_at, customer_id, id) > (?, ?, ?)" + byDate + "20";
    insertCustomer =
        "insert into " + customers + " (id, email, name, country, spent) values (?, ?, ?, ?, ?)";
    insertOrder =
        "insert into "
            + orders
            + " (customer_id, id, status, total, placed_at) values (?, ?, ?, ?, ?)";
    insertLine =
        "insert into "
            + lines
            + " (customer_id, order_id, product_id, quantity) values (?, ?, ?, ?)";
    charge = "update " + customers + " set spent = spent + ? where id = ?";
  }
}
