/**
 * What generated code calls. It changes with the processor, and is not for applications.
 *
 * <p>A table's class describes it with {@code spi.schema}:
 *
 * {@snippet :
 * static final Column ID = Column.of("id", BIGINT);
 * static final Column EMAIL = Column.of("email", TEXT).withLength(255).asBytewise();
 * static final Group GROUP = Group.hashed("customer", BIGINT);
 * static final Table TABLE =
 *     Table.named("customer")
 *         .columns(ID, EMAIL)
 *         .shardedBy(GROUP, ID)
 *         .primaryKey(ID)
 *         .createdBy(Ddl.postgresql("create ...").mariadb("create ...").h2("create ..."));
 * }
 *
 * <p>A repository holds its statements as {@code spi.query} constants, and builds a route in each
 * method:
 *
 * {@snippet :
 * private static final Select<Order> LATEST =
 *     Select.of(
 *         "Orders.latest",
 *         Sql.of("select ... where customer_id = ? limit ?", bind(0, BIGINT), bind(1, INTEGER)),
 *         OrderTable::read);
 *
 * public List<Order> latest(long customerId, int n) {
 *   return shards.list(LATEST, Route.key(CustomerTable.GROUP, customerId), customerId, n);
 * }
 * }
 */
@NullMarked
package io.shardsmith.runtime.spi;

import org.jspecify.annotations.NullMarked;
