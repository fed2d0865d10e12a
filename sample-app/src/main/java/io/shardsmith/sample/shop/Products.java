package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import java.util.List;

@Repository
public interface Products {
  @Insert
  void addAll(List<Product> products);

  @Find
  Product get(long id);

  @Query("select count(*) from product")
  long count();
}
