/**
 * Metrics and observations. Tags hold only names from the code and of nodes, never a key.
 *
 * {@snippet :
 * Shop shop = ShardedShop.open(config.withListener(new CallMetrics(registry)));
 * var gauges = new ClusterMetrics(shop);
 * gauges.bindTo(registry);
 * }
 */
@NullMarked
package io.shardsmith.micrometer;

import org.jspecify.annotations.NullMarked;
