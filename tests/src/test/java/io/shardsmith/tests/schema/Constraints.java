package io.shardsmith.tests.schema;

import io.shardsmith.annotations.*;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ExtraColumn;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Version;
import org.jspecify.annotations.Nullable;

/** Entities with every kind of index and foreign key, and with reserved words for names. */
final class Constraints {
  private Constraints() {}

  @Table("user")
  @LocalIndex(
      value = {"id", "group desc"},
      unique = true)
  @GlobalIndex({"group", "select"})
  @ForeignKey(
      value = Order.class,
      components = {"id", "lastOrder"})
  @ExtraColumn(
      name = "origin",
      type = String.class,
      nullable = false,
      column = @Column(defaultValue = "'it''s {0} ? :x -- $1 */'"))
  record User(
      @ShardKey long id,
      @Column(length = 40) String group,
      int select,
      @Nullable Long lastOrder,
      @Version short version) {}

  @Table("order")
  @Colocate(User.class)
  @ForeignKey(User.class)
  @LocalIndex(value = "userId", unique = true, where = "state = 'CART'")
  @LocalIndex(
      value = {"userId", "title"},
      unique = true)
  @LocalIndex(value = "title desc", where = "\"state\" <> 'CART';")
  record Order(@ShardKey long userId, @Id long id, State state, @Nullable String title) {}

  @Table
  @Colocate(Order.class)
  record Line(
      @ShardKey long userId,
      @Id @ForeignKey(Order.class) long orderId,
      @Id @ForeignKey(Product.class) String product) {}

  @Table
  @Replicated
  record Product(
      @Id String code,
      @Column(postgresql = "char(2)", mariadb = "char(2)", h2 = "char(2)") String country) {}

  @Table
  @ExtraColumn(
      name = "search",
      type = String.class,
      column =
          @Column(
              postgresql = "tsvector generated always as (to_tsvector('english', body)) stored"))
  record Article(@ShardKey long id, String body) {}

  enum State {
    CART,
    PAID
  }
}
