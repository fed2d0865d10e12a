package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Unchecked;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.tests.repositories.Store.*;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Repository
interface Writes extends Crud<Order, UserId> {
  @Insert
  void addUsers(List<User> users);

  @Insert
  void addProducts(List<Product> products);

  @Insert
  void addLines(List<Line> lines);

  @Insert
  void addLabels(Set<Label> labels);

  @Upsert
  long upsertAll(List<Order> orders);

  @Delete
  Long deleteAll(List<Order> orders);

  @Insert
  List<Seat> add(List<Seat> seats);

  @Update
  Seat save(Seat seat);

  @Update
  List<Seat> save(List<Seat> seats);

  @Find
  List<Seat> seats(String hall, int tier);

  record Place(String hall, int tier) {}

  @Query("select * from seat where (hall, tier) in (:places) order by hall, tier, number")
  List<Seat> seatsAt(Set<Place> places);

  @Query("select * from seat where hall = :hall and tier in (:tiers) order by tier, number")
  List<Seat> seatsIn(String hall, List<Integer> tiers);

  @Query("select count(*) from seat where hall = 'north' and tier = 2")
  long seatsInNorthTwo();

  @Query(
      """
      insert into "order" (user_id, id, status, total, note)
      values (:order.userId, :order.id, :order.status, :order.total, :order.note)\
      """)
  void place(Order order);

  @Query("insert into line values (:user, :order, 1, :product, :quantity)")
  int addLine(UserId user, int order, short product, byte quantity);

  @Query("delete from line where user_id = :user")
  long removeLines(UserId user);

  @Query("update \"order\" set status = :to where user_id = :user and status = :from")
  int move(UserId user, Status from, Status to);

  @Query("update \"order\" set total = :total where user_id = :user and id = :id")
  boolean reprice(UserId user, long id, BigDecimal total);

  @Query("delete from \"order\" where user_id = :user and id = :id returning *")
  Optional<Order> take(UserId user, long id);

  @Query("delete from \"order\" where user_id = :user returning id")
  Set<Long> takeAll(UserId user);

  @Query("select id from \"order\" where user_id = :user for update")
  void lock(UserId user);

  @Unchecked(entity = Line.class, key = "line.userId")
  @Query("update line set quantity = quantity + :line.quantity where user_id = :line.userId")
  int addToAll(Line line);

  @Unchecked(entity = Line.class, key = "user")
  @Query(
      """
      with merge (amount) as (delete from line where user_id = :user and number = 2 returning quantity)
      update line set quantity = quantity + (select amount from merge) where user_id = :user and number = 1
      """)
  int mergeLines(UserId user);

  @Unchecked(entity = Line.class, key = "user")
  @Query(
      "with gone as (delete from line where user_id = :user returning quantity) select sum(quantity) from gone")
  int takeQuantity(UserId user);
}
