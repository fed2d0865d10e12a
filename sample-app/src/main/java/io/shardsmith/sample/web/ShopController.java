package io.shardsmith.sample.web;

import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.Put;
import io.micronaut.http.annotation.QueryValue;
import io.micronaut.http.annotation.Status;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.sample.shop.Accounts;
import io.shardsmith.sample.shop.Accounts.Account;
import io.shardsmith.sample.shop.Checkout;
import io.shardsmith.sample.shop.Customer;
import io.shardsmith.sample.shop.Gift;
import io.shardsmith.sample.shop.Orders.Spender;
import io.shardsmith.sample.shop.Product;
import io.shardsmith.sample.shop.Refusal;
import io.shardsmith.sample.shop.Shop;
import java.time.Duration;
import java.util.List;

@Controller("/api")
@ExecuteOn(TaskExecutors.BLOCKING)
final class ShopController {
  private final Shop shop;
  private final Accounts accounts;
  private final Checkout checkout;

  ShopController(Shop shop, Accounts accounts, Checkout checkout) {
    this.shop = shop;
    this.accounts = accounts;
    this.checkout = checkout;
  }

  @Get("/products")
  List<Product> products() {
    return shop.products().all();
  }

  @Post("/customers")
  @Status(HttpStatus.CREATED)
  Account signUp(@Body Requests.SignUp request) {
    try {
      return accounts.open(request.name(), request.email());
    } catch (DuplicateKeyException _) {
      throw new Refusal("That email has an account already.");
    }
  }

  @Get("/customers")
  Account find(@QueryValue String email) {
    return accounts.of(customer(Requests.emailAddress(email)));
  }

  @Get("/customers/{id}")
  Account account(long id) {
    return accounts.of(customer(id));
  }

  @Post("/customers/{id}/orders")
  @Status(HttpStatus.CREATED)
  Account order(long id, @Body Requests.NewOrder request) {
    Customer customer = customer(id);
    Product product =
        shop.products()
            .get(request.productId())
            .orElseThrow(() -> Errors.notFound("No product has that id."));
    checkout.buy(id, product, request.quantity());
    return accounts.of(customer);
  }

  /** The caller chooses the id, so sending a gift again after a lost reply moves nothing more. */
  @Put("/gifts/{id}")
  HttpResponse<Account> give(String id, @Body Requests.NewGift request) {
    Customer giver = customer(request.from());
    shop.gifts()
        .start(id, new Gift(giver.id(), customer(request.toEmail()).id(), request.amount()));
    return switch (shop.gifts().await(id, Duration.ofSeconds(10))) {
      case SagaStatus.Completed _ -> HttpResponse.ok(accounts.of(giver));
      case SagaStatus.Running _ -> HttpResponse.<Account>accepted().body(accounts.of(giver));
      case SagaStatus.Undone undone -> throw new Refusal(undone.message());
    };
  }

  @Get("/leaderboard")
  List<Spender> leaderboard() {
    return shop.orders().topSpenders(5);
  }

  private Customer customer(long id) {
    return shop.customers().get(id).orElseThrow(() -> Errors.notFound("No customer has that id."));
  }

  private Customer customer(String email) {
    return shop.customers()
        .byEmail(email)
        .orElseThrow(() -> Errors.notFound("No customer has that email."));
  }
}
