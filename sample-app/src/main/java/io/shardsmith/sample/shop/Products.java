package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import java.util.List;
import java.util.Optional;

@Repository
public interface Products {
  @Insert
  void addAll(List<Product> products);

  @Find
  Optional<Product> get(long id);

  @Query("select * from product order by id")
  List<Product> all();
}
