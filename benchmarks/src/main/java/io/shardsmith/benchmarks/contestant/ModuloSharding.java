package io.shardsmith.benchmarks.contestant;

import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.shardingsphere.sharding.api.sharding.standard.PreciseShardingValue;
import org.apache.shardingsphere.sharding.api.sharding.standard.RangeShardingValue;
import org.apache.shardingsphere.sharding.api.sharding.standard.StandardShardingAlgorithm;

/** Routes for ShardingSphere in Java, which is faster than its usual Groovy expression. */
public final class ModuloSharding implements StandardShardingAlgorithm<Long> {
  private List<String> names = List.of();

  static List<String> nodeNames(int count) {
    return IntStream.range(0, count).mapToObj(node -> "node" + node).toList();
  }

  @Override
  public void init(Properties properties) {
    names = nodeNames(Integer.parseInt(properties.getProperty("nodes")));
  }

  @Override
  public String doSharding(Collection<String> nodes, PreciseShardingValue<Long> key) {
    return names.get(Math.floorMod(key.getValue(), names.size()));
  }

  @Override
  public Collection<String> doSharding(Collection<String> nodes, RangeShardingValue<Long> range) {
    return nodes;
  }
}
