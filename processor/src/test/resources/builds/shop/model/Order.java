package shop.model;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ExtraColumn;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Version;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Table("orders")
@Colocate(Customer.class)
@ForeignKey(Customer.class)
@LocalIndex({"customerId", "placedAt desc"})
@LocalIndex(name = "one_cart", value = "customerId", unique = true, where = "status <> 'PAID'")
@ExtraColumn(name = "audited_by", type = String.class, column = @Column(length = 30))
public record Order(
    @ShardKey long customerId,
    @Id long id,
    @LocalIndex Status status,
    @ForeignKey(Product.class) long productId,
    @Column(precision = 12, scale = 2, defaultValue = "0") BigDecimal total,
    Instant placedAt,
    @Nullable String note,
    @Version int version) {

  public enum Status {
    CART,
    PAID
  }
}
