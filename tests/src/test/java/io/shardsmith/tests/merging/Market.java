package io.shardsmith.tests.merging;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Two groups and a replicated table, with a column of each kind that sorts in its own way. */
@ShardedDatabase(
    entities = {
      Market.Shopper.class,
      Market.Sale.class,
      Market.Product.class,
      Market.Seller.class,
      Market.Sample.class
    })
public interface Market extends Database {
  Loading loading();

  Orderings orderings();

  Groupings groupings();

  Stagings stagings();

  Joins joins();

  Listings listings();

  /** Declared in an order that is not that of the names. */
  enum Status {
    PLACED,
    SHIPPED,
    CANCELLED
  }

  /** A nick ignores case, and a size is the database's own enum. */
  @Table("shopper")
  record Shopper(
      @Id @ShardKey long id,
      @Column(length = 40) String name,
      @Nullable String country,
      @Column(
              postgresql = "text collate ignoring_case",
              mariadb = "varchar(20) collate utf8mb4_unicode_ci",
              h2 = "varchar_ignorecase(20)")
          String nick,
      @Column(
              postgresql = "shirt_size",
              mariadb = "enum('small', 'medium', 'large')",
              h2 = "enum('small', 'medium', 'large')")
          @Nullable String shirt) {}

  @Table("sale")
  @Colocate(Shopper.class)
  @SuppressWarnings("ArrayRecordComponent")
  record Sale(
      @ShardKey long shopperId,
      @Id long id,
      Status status,
      @Nullable Integer quantity,
      @LocalIndex @Column(precision = 12, scale = 2) BigDecimal total,
      @Column(precision = 12, scale = 5) @Nullable BigDecimal fee,
      double weight,
      float volume,
      UUID receipt,
      @Column(length = 4) byte[] tag,
      Instant soldAt,
      LocalDate due,
      LocalTime slot,
      boolean gift,
      long productId,
      @Nullable Long sellerId,
      @Column(length = 20) String sellerCode) {}

  @Table("product")
  @Replicated
  record Product(@Id long id, String title, @Column(precision = 8, scale = 2) BigDecimal price) {}

  @Table("seller")
  record Seller(
      @Id @ShardKey int id, @GlobalIndex(unique = true) String code, String name, String country) {}

  /** Rows that a test puts on one of two nodes. */
  @Table("sample")
  @SuppressWarnings("ArrayRecordComponent")
  record Sample(
      @ShardKey long side,
      @Id long id,
      @Nullable String word,
      @Column(
              postgresql = "text collate ignoring_case",
              mariadb = "varchar(20) collate utf8mb4_unicode_ci",
              h2 = "varchar_ignorecase(20)")
          @Nullable String anyCase,
      @Nullable Integer x,
      @Column(precision = 10, scale = 5) @Nullable BigDecimal tiny,
      @GlobalIndex @Nullable UUID code,
      @Column(length = 4) byte @Nullable [] bytes) {}

  @Repository
  interface Loading {
    @Insert
    void shoppers(List<Shopper> shoppers);

    @Insert
    void sales(List<Sale> sales);

    @Insert
    void products(List<Product> products);

    @Insert
    void sellers(List<Seller> sellers);

    @Insert
    void samples(List<Sample> samples);

    @Delete
    void remove(List<Sample> samples);
  }

  /** A result with a text and a number. A decimal keeps the scale that the database gave it. */
  record Figure(@Nullable String k, @Nullable BigDecimal v) {}

  /** A result with three numbers. */
  record Figures(@Nullable BigDecimal a, @Nullable BigDecimal b, @Nullable BigDecimal c) {}
}
