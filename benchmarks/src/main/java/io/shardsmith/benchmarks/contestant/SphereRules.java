package io.shardsmith.benchmarks.contestant;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.api.ShardingSphereDataSourceFactory;
import org.apache.shardingsphere.infra.algorithm.core.config.AlgorithmConfiguration;
import org.apache.shardingsphere.sharding.api.config.ShardingRuleConfiguration;
import org.apache.shardingsphere.sharding.api.config.cache.ShardingCacheConfiguration;
import org.apache.shardingsphere.sharding.api.config.cache.ShardingCacheOptionsConfiguration;
import org.apache.shardingsphere.sharding.api.config.rule.ShardingTableReferenceRuleConfiguration;
import org.apache.shardingsphere.sharding.api.config.rule.ShardingTableRuleConfiguration;
import org.apache.shardingsphere.sharding.api.config.strategy.sharding.StandardShardingStrategyConfiguration;

/** ShardingSphere's configuration. */
final class SphereRules {
  static final String PREFIX = "sphere_";

  private SphereRules() {}

  static DataSource open(Pools pools) {
    List<String> names = ModuloSharding.nodeNames(pools.nodes().size());
    Map<String, DataSource> nodes = new LinkedHashMap<>();
    names.forEach(name -> nodes.put(name, pools.nodes().get(nodes.size())));
    try {
      return ShardingSphereDataSourceFactory.createDataSource(
          nodes, List.of(rules(names)), new Properties());
    } catch (SQLException e) {
      throw new IllegalStateException("Could not start ShardingSphere", e);
    }
  }

  private static ShardingRuleConfiguration rules(List<String> nodes) {
    var modulo = new Properties();
    modulo.setProperty("strategy", "STANDARD");
    modulo.setProperty("algorithmClassName", ModuloSharding.class.getName());
    modulo.setProperty("nodes", String.valueOf(nodes.size()));

    var rules = new ShardingRuleConfiguration();
    rules.getShardingAlgorithms().put("modulo", new AlgorithmConfiguration("CLASS_BASED", modulo));
    rules.getTables().add(table(nodes, PREFIX + "customer", "id"));
    rules.getTables().add(table(nodes, PREFIX + "orders", "customer_id"));
    rules.getTables().add(table(nodes, PREFIX + "order_line", "customer_id"));
    rules
        .getBindingTableGroups()
        .add(
            new ShardingTableReferenceRuleConfiguration(
                "orders", PREFIX + "orders," + PREFIX + "order_line"));
    // Long statements are the in-lists, whose keys never come again.
    rules.setShardingCache(
        new ShardingCacheConfiguration(
            300, new ShardingCacheOptionsConfiguration(false, 1 << 16, 1 << 18)));
    return rules;
  }

  private static ShardingTableRuleConfiguration table(List<String> nodes, String name, String key) {
    var table =
        new ShardingTableRuleConfiguration(
            name, nodes.stream().map(node -> node + "." + name).collect(joining(",")));
    table.setDatabaseShardingStrategy(new StandardShardingStrategyConfiguration(key, "modulo"));
    return table;
  }
}
