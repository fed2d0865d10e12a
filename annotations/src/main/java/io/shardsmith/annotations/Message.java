package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A record that one key sends to another, and that is applied there exactly once.
 *
 * {@snippet :
 * @Message(from = Customer.class, fromKey = "customerId", to = Seller.class, toKey = "sellerId")
 * public record Sold(long customerId, long sellerId, BigDecimal total) {
 *   public void receive(Shop shop) {
 *     shop.sellers().addSales(sellerId, total);
 *   }
 * }
 * }
 *
 * <p>The database's interface declares a method that returns {@code Messages<Sold>}, from the
 * artifact {@code shardsmith-messaging}. Any open client may run {@code receive}, in a transaction
 * on the receiver's key. It may run several times and commits once, so it must do nothing but use
 * the database.
 *
 * <p>A component may have any type that a column may. A stored message is still read after the
 * record gains a {@code @Nullable} component.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Message {
  /** The entity that the sender's key belongs to. */
  Class<?> from();

  /** The components that hold the sender's key. */
  String[] fromKey();

  /** The entity that the receiver's key belongs to. */
  Class<?> to();

  /** The components that hold the receiver's key. */
  String[] toKey();

  /** After this many failures a message is parked, until an operator retries or drops it. */
  int attempts() default 10;

  /** The name that messages are stored under, by default the record's. */
  String name() default "";
}
