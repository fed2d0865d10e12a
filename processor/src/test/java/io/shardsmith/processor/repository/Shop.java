package io.shardsmith.processor.repository;

/** The model that these tests' repositories are written for. */
final class Shop {
  private static final String MODEL =
      """
      enum Status { OPEN, PAID }
      @Table record Customer(@Id @ShardKey long id, @GlobalIndex(unique = true) String email,
          String name, @Version int version) {}
      @Table("orders") @Colocate(Customer.class) record Order(@ShardKey long customerId, @Id long id,
          Status status, BigDecimal total, @Nullable String note) {}
      @Table @Colocate(Order.class) record Line(@ShardKey long customerId, @Id long orderId,
          @Id long productId, int quantity) {}
      @Table @Replicated record Product(@Id long id, String title) {}
      @ShardedDatabase(entities = {Customer.class, Order.class, Line.class, Product.class})
      interface Shop extends Database { Orders orders(); }
      """;

  private Shop() {}

  /**
   * The model, after the repository {@code Orders} or after just its members, unless it has one.
   */
  static String with(String code) {
    if (code.contains("@ShardedDatabase")) {
      return code;
    }
    return (code.contains("@Repository") ? code : "@Repository interface Orders {" + code + "}\n")
        + MODEL;
  }
}
