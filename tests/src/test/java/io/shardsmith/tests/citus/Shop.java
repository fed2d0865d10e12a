package io.shardsmith.tests.citus;

import io.shardsmith.annotations.ChangeKey;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model with every kind of table, and every way to write a unique term. */
@ShardedDatabase(
    entities = {Shop.Customer.class, Shop.Purchase.class, Shop.Product.class, Shop.Visit.class})
interface Shop extends Database {
  @Table
  record Customer(
      @Id @ShardKey long id,
      @GlobalIndex(unique = true, name = "by_email") @Nullable String email,
      @GlobalIndex String city) {}

  @Table
  @Colocate(Customer.class)
  @ForeignKey(Customer.class)
  @LocalIndex(
      value = {"customerId", "slot"},
      unique = true,
      name = "one_per_slot")
  record Purchase(
      @ShardKey long customerId,
      @Id long id,
      @ForeignKey(Product.class) long productId,
      int slot,
      @GlobalIndex(unique = true) String receipt) {}

  @Table
  @Replicated
  record Product(@Id long id, String name) {}

  @Table
  record Visit(@ShardKey String site, @ShardKey int day, @Id long id) {}

  record Sales(String name, long sold) {}

  Counter counter();

  @Repository
  interface Counter {
    @Insert
    void add(Customer customer);

    @Insert
    void addAll(List<Customer> customers);

    @Update
    void save(Customer customer);

    @Upsert
    void put(Customer customer);

    @Delete
    void remove(Customer customer);

    @ChangeKey
    void renumber(Customer customer, long id);

    @Find
    Optional<Customer> byEmail(String email);

    @Query("select id from customer where city = :city order by id")
    List<Long> inCity(String city);

    @Query("update customer set email = :email where id = :id")
    void setEmail(long id, @Nullable String email);

    @Query("delete from customer where email = :email")
    int forget(String email);

    @Query(
        """
        insert into customer (id, email, city) values (:id, :email, 'Oslo')
        on conflict (id) do update set email = excluded.email\
        """)
    void register(long id, String email);

    @ScatterGather
    @Query("select * from customer order by id")
    Page<Customer> page(PageRequest request);

    @Insert
    void stock(Product product);

    @Insert
    void sell(Purchase purchase);

    @Find
    List<Purchase> purchases(long customerId);

    @Query(
        """
        select p.name, count(*) as sold
        from customer c join purchase u on u.customer_id = c.id join product p on p.id = u.product_id
        where c.city = :city group by p.name order by p.name\
        """)
    List<Sales> sales(String city);

    @Insert
    void log(Visit visit);

    @Find
    List<Visit> visits(String site, int day);
  }
}
