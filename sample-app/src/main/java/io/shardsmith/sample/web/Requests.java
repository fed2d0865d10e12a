package io.shardsmith.sample.web;

import io.micronaut.http.HttpStatus;
import io.micronaut.http.exceptions.HttpStatusException;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bodies that the API takes. One that cannot be constructed is answered with a 400. */
final class Requests {
  private static final int LONGEST_TEXT = 100;
  private static final BigDecimal LARGEST_GIFT = new BigDecimal(10_000);
  private static final Pattern EMAIL = Pattern.compile("(?U)[^@\\s]+@[^@\\s]+");

  private Requests() {}

  record SignUp(String name, String email) {
    SignUp {
      name = text("name", name);
      email = emailAddress(email);
    }
  }

  record NewOrder(long productId, int quantity) {
    NewOrder {
      require(quantity >= 1 && quantity <= 99, "The quantity must be from 1 to 99.");
    }
  }

  record NewGift(long from, String toEmail, BigDecimal amount) {
    NewGift {
      toEmail = emailAddress(toEmail);
      require(
          amount != null
              && amount.signum() > 0
              && amount.compareTo(LARGEST_GIFT) <= 0
              && amount.stripTrailingZeros().scale() <= 2,
          "The amount must be from 0.01 to 10000, in whole cents.");
      amount = amount.setScale(2);
    }
  }

  record TrafficSwitch(boolean running) {}

  record Celebrity(long customerId) {}

  static String emailAddress(@Nullable String typed) {
    String email = text("email", typed);
    require(EMAIL.matcher(email).matches(), "The email must look like kim@example.com.");
    return email;
  }

  private static String text(String field, @Nullable String typed) {
    String text = typed == null ? "" : typed.strip();
    require(
        !text.isEmpty() && text.length() <= LONGEST_TEXT,
        "The %s must have 1 to %d characters.".formatted(field, LONGEST_TEXT));
    require(
        text.chars().noneMatch(Character::isISOControl),
        "The %s cannot hold control characters.".formatted(field));
    return text;
  }

  private static void require(boolean holds, String reason) {
    if (!holds) {
      throw new HttpStatusException(HttpStatus.BAD_REQUEST, reason);
    }
  }
}
