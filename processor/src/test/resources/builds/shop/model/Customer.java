package shop.model;

import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;

@Table("customer")
public record Customer(
    @Id @ShardKey long id, @GlobalIndex(unique = true) Email email, String name) {

  public record Email(String value) {}
}
