package io.shardsmith.tests.schema;

import io.shardsmith.annotations.*;
import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.schema.Constraints.*;
import io.shardsmith.tests.schema.Values.*;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

@ShardedDatabase(
    entities = {
      Line.class,
      User.class,
      Order.class,
      Product.class,
      Article.class,
      Primitives.class,
      Boxed.class,
      Times.class,
      Keyed.class,
      Wide.class
    },
    converters = {UriConverter.class, TagsConverter.class})
interface Catalog extends Database {
  Rows rows();

  static Catalog create(Databases databases) {
    Catalog catalog =
        databases.closeLater(ShardedCatalog.open(ClusterConfig.ofUrls(databases.createUrls(2))));
    catalog.createSchema();
    return catalog;
  }

  @Repository
  interface Rows {
    @Insert
    void add(Primitives row);

    @Insert
    void add(Boxed row);

    @Insert
    void add(Times row);

    @Insert
    void add(Keyed row);

    @Insert
    void add(Wide row);

    @Insert
    void add(User row);

    @Insert
    void add(Order row);

    @Insert
    void add(Line row);

    @Insert
    void add(Product row);

    @Insert
    void addPrimitives(List<Primitives> rows);

    @Insert
    void addBoxed(List<Boxed> rows);

    @Insert
    void addTimes(List<Times> rows);

    @Update
    void save(Boxed row);

    @Update
    void save(Line row);

    @Update
    User save(User row);

    @Upsert
    void put(Boxed row);

    @Upsert
    void put(Order row);

    @Upsert
    void put(Line row);

    @Delete
    void remove(Order row);

    @Find
    Primitives primitives(long id);

    @Find
    Boxed boxed(long id);

    @Find
    Times times(long id);

    @Find
    Wide wide(long id);

    @Find
    User user(long id);

    @Find
    List<Keyed> keyed(SKU sku, UUID uuid, Instant at, BigDecimal amount);

    @Find
    List<Order> orders(long userId);

    @Find
    List<Line> lines(long userId);

    @Query("select origin from \"user\" where id = :id")
    String origin(long id);

    @Insert
    void add(Article row);

    @Query("select * from article where id = :id and search @@ to_tsquery('english', :word)")
    List<Article> search(long id, String word);

    @Query("update wide set a = concat(a, 'y') where id = :id")
    void lengthen(long id);
  }
}
