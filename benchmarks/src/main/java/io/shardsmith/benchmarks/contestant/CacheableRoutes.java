package io.shardsmith.benchmarks.contestant;

import java.util.Collection;
import java.util.List;
import org.apache.shardingsphere.sharding.algorithm.sharding.classbased.ClassBasedShardingAlgorithm;
import org.apache.shardingsphere.sharding.cache.checker.algorithm.CacheableShardingAlgorithmClassProvider;
import org.apache.shardingsphere.sharding.spi.ShardingAlgorithm;

/** Lets ShardingSphere's route cache keep what {@link ModuloSharding} has answered. */
public final class CacheableRoutes implements CacheableShardingAlgorithmClassProvider {
  @Override
  public Collection<Class<? extends ShardingAlgorithm>> getCacheableShardingAlgorithmClasses() {
    return List.of(ClassBasedShardingAlgorithm.class);
  }
}
