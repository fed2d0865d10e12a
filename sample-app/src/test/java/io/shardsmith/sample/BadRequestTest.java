package io.shardsmith.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.sample.RunningShop.Answer;
import io.shardsmith.sample.demo.Traffic;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BadRequestTest {
  private static final String ORDER = "{\"productId\": 1, \"quantity\": 1}";

  @AutoClose private final Databases databases = new Databases(Engine.H2);
  private final RunningShop shop = databases.closeLater(new RunningShop(RunningShop.on(databases)));

  @AfterEach
  void nothingHasChanged() {
    assertThat(shop.get("/api/customers/9").json().at("/credit").intValue()).isEqualTo(500);
    assertThat(shop.bean(Traffic.class).state().running()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          POST | customers          | {"name": " ", "email": "a@b"}            | 400 | name must have 1 to 100
          POST | customers          | {"name": "A"}                            | 400 | 'email'
          POST | customers          | {"name": "A", "email": "a b@c"}          | 400 | email must look like
          POST | customers          | {"name": "A\\u0000B", "email": "a@b"}    | 400 | control characters
          POST | customers          | {"name": "A\\ud800", "email": "a@b"}     | 400 | name
          POST | customers          | {"name": ["A"], "email": "a@b"}          | 400 | 'name'
          POST | customers          | {"name": "A",                            | 400 | JSON
          POST | customers          | [1]                                      | 400 | JSON object
          POST | customers          | null                                     | 400 | Body
          POST | customers          |                                          | 400 | Body
          GET  | customers          |                                          | 400 | email
          GET  | customers?email=a@b |                                         | 404 | No customer has that email
          GET  | customers/nine     |                                          | 400 | id
          GET  | customers/9999     |                                          | 404 | No customer has that id
          POST | customers/9999/orders | {"productId": 1, "quantity": 1}       | 404 | No customer has that id
          POST | customers/9/orders | {"productId": 99, "quantity": 1}         | 404 | No product has that id
          POST | customers/9/orders | {"productId": 1, "quantity": -1}         | 400 | quantity must be from 1 to 99
          POST | customers/9/orders | {"productId": 1, "quantity": 2.5}        | 400 | 'quantity'
          POST | customers/9/orders | {"productId": 1, "quantity": 4294967297} | 400 | 'quantity'
          POST | customers/9/orders | {"quantity": 1}                          | 400 | 'productId'
          POST | customers/9/orders | {"productId": 1, "quantity": 5}          | 409 | not enough credit
          PUT  | gifts/a | {"from": 9, "toEmail": "bo@example.com", "amount": -5}           | 400 | amount must be
          PUT  | gifts/a | {"from": 9, "toEmail": "bo@example.com", "amount": 0.001}        | 400 | amount must be
          PUT  | gifts/a | {"from": 9, "toEmail": "bo@example.com", "amount": 1e999999999}  | 400 | amount must be
          PUT  | gifts/a | {"from": 9, "toEmail": "bo@example.com", "amount": 1e-999999999} | 400 | amount must be
          PUT  | gifts/a | {"from": 9, "toEmail": "bo@example.com", "amount": null}         | 400 | amount must be
          PUT  | gifts/a | {"from": 9, "toEmail": "no@example.com", "amount": 5}            | 404 | No customer has that email
          PUT  | gifts/%00 | {"from": 9, "toEmail": "bo@example.com", "amount": 5}          | 400 | id
          PUT  | cluster/traffic    | {}                                       | 400 | 'running'
          PUT  | cluster/celebrity  | {"customerId": 9999}                     | 404 | No customer has that id
          POST | cluster/celebrity/node |                                      | 409 | no celebrity
          GET  | cluster/nodes      |                                          | 405 | not allowed
          GET  | nothing            |                                          | 404 | Not Found
          """)
  void badInputGetsAReason(String method, String path, String body, int status, String reason) {
    Answer answer = shop.send(method, "/api/" + path, body);

    assertThat(answer.at("/reason")).contains(reason).doesNotContain("io.shardsmith", "java.");
    assertThat(answer.status()).isEqualTo(status);
  }

  @Test
  void aLargeBodyIsRefused() {
    Answer answer = shop.send("POST", "/api/customers", "[".repeat(20_000));

    assertThat(answer.status()).isEqualTo(413);
    assertThat(answer.at("/reason")).contains("16384");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"https://other.example", "http://127.0.0.1:1", "http://localhost", "null"})
  void anotherOriginChangesNothing(String origin) {
    assertThat(shop.send("POST", "/api/customers/9/orders", ORDER, "Origin", origin).status())
        .isEqualTo(403);
    assertThat(
            shop.send("PUT", "/api/cluster/traffic", "{\"running\": true}", "Origin", origin)
                .status())
        .isEqualTo(403);
  }

  @Test
  void itListensOnLoopbackUnderItsOwnNames() throws IOException {
    assertThat(InetAddress.getByName(shop.uri().getHost()).isLoopbackAddress()).isTrue();
    assertThat(pageAs("localhost")).startsWith("HTTP/1.1 200").contains("default-src 'self'");
    assertThat(pageAs("other.example")).startsWith("HTTP/1.1 403").contains("shop.hosts");
  }

  /** The JDK's client does not let a caller set the host's name. */
  private String pageAs(String host) throws IOException {
    try (var socket =
        new Socket(InetAddress.getByName(shop.uri().getHost()), shop.uri().getPort())) {
      String request = "GET / HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
