package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Saga;
import io.shardsmith.annotations.Step;
import java.math.BigDecimal;

/** Moves store credit between two customers. Whichever process dies, none is lost or created. */
@Saga({
  @Step(on = Customer.class, key = "from", run = "take", undo = "giveBack"),
  @Step(on = Customer.class, key = "to", run = "give")
})
public record Gift(long from, long to, BigDecimal amount) {
  void take(Shop shop) {
    shop.credits().add(from, amount.negate());
  }

  void giveBack(Shop shop) {
    shop.credits().add(from, amount);
  }

  void give(Shop shop) {
    shop.credits().add(to, amount);
  }
}
