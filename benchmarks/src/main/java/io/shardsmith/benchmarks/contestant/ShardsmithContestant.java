package io.shardsmith.benchmarks.contestant;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.shardsmith.benchmarks.shop.Order;
import io.shardsmith.benchmarks.shop.OrderLine;
import io.shardsmith.benchmarks.shop.Queries;
import io.shardsmith.benchmarks.shop.Rows;
import io.shardsmith.benchmarks.shop.ShardedShop;
import io.shardsmith.benchmarks.shop.Shop;
import io.shardsmith.micrometer.CallMetrics;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.PageRequest;
import java.util.List;

/** Generated repositories. */
public final class ShardsmithContestant implements Contestant, AutoCloseable {
  private final ClusterConfig config;
  private final PageRequest deepPage;
  private final int[] nodeOfCustomer = new int[Rows.CUSTOMERS];
  private Shop shop;

  /**
   * Forms the cluster and loads it. With {@code metrics}, Micrometer records every call. With
   * {@code ranges}, moves cut its map into so many.
   */
  public ShardsmithContestant(Pools pools, boolean metrics, int ranges) {
    var plain = ClusterConfig.ofDataSources(pools.toArray()).withPoolSize(pools.connections());
    config = metrics ? plain.withListener(new CallMetrics(new SimpleMeterRegistry())) : plain;
    // Another client loads the rows, so that the timed one starts knowing nothing of them.
    try (Shop loader = ShardedShop.open(config)) {
      loader.createSchema();
      loader.queries().addCustomers(Rows.range(0, Rows.CUSTOMERS, Rows::customer));
      loader.queries().addOrders(Rows.range(0, Rows.ORDERS, Rows::order));
      loader
          .parts()
          .addLines(
              Rows.range(0, Rows.ORDERS, Rows::lines).stream().flatMap(List::stream).toList());
    }
    if (ranges > 0) {
      Fragments.cut(config, pools.nodes().size(), ranges);
    }
    shop = ShardedShop.open(config);
    String cursor = shop.parts().orders(PageRequest.first(Rows.DEPTH)).next().orElseThrow();
    deepPage = PageRequest.at(cursor, 20);
    for (int node = 0; node < pools.nodes().size(); node++) {
      for (int id :
          Jdbc.list(
              pools.nodes().get(node), "select id from customer", _ -> {}, row -> row.getInt(1))) {
        nodeOfCustomer[id] = node;
      }
    }
  }

  @Override
  public String name() {
    return "Shardsmith";
  }

  @Override
  public Queries queries() {
    return shop.queries();
  }

  @Override
  public void checkOut(Order order, OrderLine line) {
    shop.useTransaction(() -> {
      shop.queries().addOrder(order);
      shop.parts().addLine(line);
      shop.parts().charge(order.customerId(), order.total());
    });
  }

  @Override
  public void transfer(long payer) {
    long payee = Rows.payee(payer, id -> nodeOfCustomer[(int) id]);
    shop.useDistributedTransaction(() -> {
      shop.parts().charge(payer, Rows.CENT.negate());
      shop.parts().charge(payee, Rows.CENT);
    });
  }

  @Override
  public List<Order> pageByCursor() {
    return shop.parts().orders(deepPage).items();
  }

  @Override
  public void forget() {
    shop.close();
    shop = ShardedShop.open(config);
  }

  @Override
  public void close() {
    shop.close();
  }
}
