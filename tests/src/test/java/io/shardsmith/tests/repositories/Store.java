package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Converter;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Json;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Version;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A model with reserved words for names, and a little of everything that a method can meet. */
@ShardedDatabase(
    entities = {
      Store.User.class,
      Store.Order.class,
      Store.Line.class,
      Store.Label.class,
      Store.Product.class,
      Store.Seat.class,
      Store.Sample.class
    },
    converters = Store.UriConverter.class)
interface Store extends Database {
  Writes writes();

  Reads reads();

  Joins joins();

  Samples samples();

  Searches searches();

  Reports reports();

  Names names();

  enum Status {
    OPEN,
    PAID,
    SENT
  }

  record UserId(long value) {}

  @Table("user")
  record User(
      @Id @ShardKey UserId id,
      @GlobalIndex(unique = true) String email,
      String name,
      @Nullable String group) {}

  @Table("order")
  @Colocate(User.class)
  record Order(
      @ShardKey UserId userId,
      @Id long id,
      Status status,
      @Column(precision = 12, scale = 2) BigDecimal total,
      @Nullable String note) {}

  @Table("line")
  @Colocate(Order.class)
  record Line(
      @ShardKey UserId userId, @Id long orderId, @Id int number, long productId, int quantity) {}

  @Table("label")
  @Colocate(Order.class)
  record Label(@ShardKey UserId userId, @Id long orderId, @Id String text) {}

  @Table("product")
  @Replicated
  record Product(@Id long id, String title) {}

  @Table("seat")
  record Seat(
      @ShardKey String hall,
      @ShardKey int tier,
      @Id int number,
      @Nullable String holder,
      @Version int version) {}

  @SuppressWarnings("ArrayRecordComponent")
  @Table("sample")
  record Sample(
      @Id @ShardKey UUID id,
      boolean flag,
      byte tiny,
      short small,
      float ratio,
      double measure,
      char letter,
      byte[] bytes,
      LocalDate day,
      LocalTime clock,
      LocalDateTime stamp,
      Instant moment,
      Duration length,
      ZoneId zone,
      URI link,
      @Json String document) {}

  final class UriConverter implements Converter<URI, String> {
    @Override
    public String toStored(URI value) {
      return value.toString();
    }

    @Override
    public URI fromStored(String stored) {
      return URI.create(stored);
    }
  }
}
