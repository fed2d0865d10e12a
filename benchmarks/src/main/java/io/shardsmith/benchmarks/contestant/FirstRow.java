package io.shardsmith.benchmarks.contestant;

import io.shardsmith.benchmarks.shop.Order;
import io.shardsmith.benchmarks.shop.ShardedShop;
import io.shardsmith.runtime.ClusterConfig;
import java.util.List;
import javax.sql.DataSource;

/** A whole program that connects to a loaded cluster, prints one order, and ends. */
public final class FirstRow {
  public static final List<String> CONTESTANTS = List.of("Shardsmith", "JDBC", "ShardingSphere");

  private static final long ID = 7;

  private FirstRow() {}

  /** Takes a contestant's name and the nodes' URLs. */
  public static void main(String[] arguments) {
    List<String> urls = List.of(arguments).subList(1, arguments.length);
    IO.println(
        switch (arguments[0]) {
          case "Shardsmith" ->
              ShardedShop.open(ClusterConfig.ofUrls(urls.toArray(String[]::new)))
                  .queries()
                  .order(ID, ID);
          case "JDBC" -> {
            Pools pools = Pools.open(urls, 10);
            yield read(pools.nodes().get(pools.nodeOf(ID)), HandRouted.PREFIX);
          }
          default -> read(SphereRules.open(Pools.open(urls, 10)), SphereRules.PREFIX);
        });
    Runtime.getRuntime().halt(0);
  }

  private static Order read(DataSource source, String prefix) {
    Jdbc.Binder key =
        statement -> {
          statement.setLong(1, ID);
          statement.setLong(2, ID);
        };
    return Jdbc.list(source, new PlainSql(prefix).order, key, Mapping::order).getFirst();
  }
}
