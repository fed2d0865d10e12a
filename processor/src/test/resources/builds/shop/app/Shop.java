package shop.app;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Unchecked;
import io.shardsmith.annotations.Update;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.util.List;
import shop.model.Customer;
import shop.model.Order;
import shop.model.Product;
import shop.model.Store;

@ShardedDatabase(
    entities = {Order.class, Customer.class, Product.class},
    converters = Product.UriConverter.class)
public interface Shop extends Database {
  Orders orders();

  Customers customers();

  Products products();

  @Repository
  interface Customers extends Store<Customer> {
    @Query("select * from customer where email = :email")
    Customer byEmail(Customer.Email email);

    @Query("update customer set email = :email where id = :id")
    void setEmail(long id, Customer.Email email);
  }

  @Repository
  interface Products extends Store<Product> {}

  @Repository
  interface Orders {
    @Update
    Order save(Order order);

    @Query("select * from orders where customer_id = :customerId order by placed_at desc limit :n")
    List<Order> latest(long customerId, int n);

    @Query("select id from orders where customer_id in (:customerIds)")
    List<Long> idsOf(List<Long> customerIds);

    @ScatterGather
    @Query("select id from orders where status = :status")
    List<Long> withStatus(Order.Status status);

    @ScatterGather
    @Query("select * from orders where total > :floor")
    List<Order> large(BigDecimal floor);

    @Unchecked(entity = Order.class, key = "customerId")
    @Query("select balance from statement_of(:customerId)")
    BigDecimal balance(long customerId);
  }
}
