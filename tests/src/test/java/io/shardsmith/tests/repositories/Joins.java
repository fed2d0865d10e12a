package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.tests.repositories.Store.*;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
@Repository
interface Joins {
  record OrderWithLines(Order order, List<Line> lines) {}

  /** Its order keeps the rows of one parent apart. */
  @Query(
      """
      select o.*, l.* from "order" o left join line l on l.user_id = o.user_id and l.order_id = o.id
      where o.user_id in (:users) order by coalesce(l.number, 9), o.user_id, o.id\
      """)
  List<OrderWithLines> withLines(List<UserId> users);

  @Query(
      """
      select * from "order" o left join line l on l.user_id = o.user_id and l.order_id = o.id
      where o.user_id = :user and o.id = :id order by l.number\
      """)
  Optional<OrderWithLines> withLines(UserId user, long id);

  @Query(
      """
      select o.*, l.*
      from (select * from "order" where user_id = :user order by id limit :n) o
      left join line l on l.user_id = o.user_id and l.order_id = o.id
      order by o.id, l.number\
      """)
  List<OrderWithLines> firstWithLines(UserId user, int n);

  record Item(String title, int quantity) {}

  record Basket(BigDecimal total, List<Item> items) {}

  record Shopper(String name, List<Basket> baskets) {}

  @Query(
      """
      select u.id as user_key, u.name, o.user_id, o.id, o.total, p.title, l.quantity
      from user u
      left join "order" o on o.user_id = u.id
      left join line l on l.user_id = o.user_id and l.order_id = o.id
      left join product p on p.id = l.product_id
      where u.id in (:users) order by u.id, o.id, l.number\
      """)
  List<Shopper> shoppers(List<UserId> users);

  record Parcel(long id, List<Line> lines, Set<String> labels) {}

  @Query(
      """
      select o.id, l.*, b.text as label from "order" o
      left join line l on l.user_id = o.user_id and l.order_id = o.id
      left join label b on b.user_id = o.user_id and b.order_id = o.id
      where o.user_id = :user order by o.id, l.number, b.text\
      """)
  List<Parcel> parcels(UserId user);

  record Account(String name, List<OrderWithLines> orders, List<Label> labels) {}

  @Query(
      """
      select u.name, o.*, l.*, b.* from user u
      join "order" o on o.user_id = u.id
      left join line l on l.user_id = o.user_id and l.order_id = o.id
      left join label b on b.user_id = u.id
      where u.id = :user order by o.id, l.number, b.text\
      """)
  Account account(UserId user);

  record Quantities(long id, List<Integer> quantities) {}

  @Query(
      """
      select o.id, l.quantity as quantities
      from "order" o join line l on l.user_id = o.user_id and l.order_id = o.id
      where o.user_id = :user and o.id = :id\
      """)
  Quantities quantities(UserId user, long id);

  record ByStatus(Status status, List<Order> orders) {}

  @Query("select status, o.* from \"order\" o where user_id = :user order by id")
  List<ByStatus> byStatus(UserId user);

  record Buyer(UserId id, String name) {}

  record Sale(long id, Buyer buyer, @Nullable Line firstLine) {}

  @Query(
      """
      select o.id, u.id as buyer_id, u.name, l.*
      from "order" o join user u on u.id = o.user_id
      left join line l on l.user_id = o.user_id and l.order_id = o.id and l.number = 1
      where o.user_id = :user order by o.id\
      """)
  Stream<Sale> sales(UserId user);

  record Step(Order earlier, Order later) {}

  @Query(
      """
      select later.*, earlier.* from "order" earlier
      join "order" later on later.user_id = earlier.user_id and later.id = earlier.id + 1
      where earlier.user_id = :user order by earlier.id\
      """)
  List<Step> steps(UserId user);

  @Query("select * from user u join \"order\" o on o.user_id = u.id where u.email = :email")
  List<Order> ordersOf(String email);
}
