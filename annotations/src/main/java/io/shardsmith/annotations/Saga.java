package io.shardsmith.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A record whose steps either all take effect, or are all undone.
 *
 * {@snippet :
 * @Saga({
 *   @Step(on = Account.class, key = "from", run = "withdraw", undo = "refund"),
 *   @Step(on = Account.class, key = "to", run = "deposit")
 * })
 * public record Transfer(long from, long to, long cents) {
 *   void withdraw(Bank bank) { bank.accounts().take(from, cents); }
 *   void refund(Bank bank) { bank.accounts().give(from, cents); }
 *   void deposit(Bank bank) { bank.accounts().give(to, cents); }
 * }
 * }
 *
 * <p>The database's interface declares a method that returns {@code Sagas<Transfer>}, from the
 * artifact {@code shardsmith-messaging}. The steps run in order, each in a transaction on its key,
 * on any open client. If one throws, those before it are undone in reverse order. Others can read
 * what a step has done before the saga ends.
 *
 * <p>The components are stored as those of a {@link Message} are.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Saga {
  /** The steps, in order. */
  Step[] value();

  /** The name that sagas are stored under, by default the record's. */
  String name() default "";
}
