package io.shardsmith.sample;

import io.micronaut.context.annotation.Bean;
import io.micronaut.context.annotation.Factory;
import io.micronaut.context.annotation.Property;
import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.sample.shop.ShardedShop;
import io.shardsmith.sample.shop.Shop;
import jakarta.inject.Singleton;

/** Opens the cluster once, and closes it with the application. */
@Factory
final class ShopFactory {
  @Singleton
  @Bean(preDestroy = "close")
  Shop shop(@Property(name = "shop.urls") String[] urls, CallListener listener) {
    Shop shop = ShardedShop.open(ClusterConfig.ofUrls(urls).withListener(listener));
    shop.createSchema();
    return shop;
  }
}
