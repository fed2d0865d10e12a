package io.shardsmith.testkit.internal;

import io.shardsmith.testkit.ShardedTest;
import io.shardsmith.testkit.TestCluster;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextAnnotationUtils;

/** Lets Spring reuse a cached context only for a class that has the same clusters. */
final class SpringContexts implements ContextCustomizerFactory {
  /** It changes nothing, and is part of the context's key in the cache. */
  private record Key(List<? extends TestCluster<?>> clusters) implements ContextCustomizer {
    @Override
    public void customizeContext(
        ConfigurableApplicationContext context, MergedContextConfiguration configuration) {}
  }

  @Override
  public @Nullable ContextCustomizer createContextCustomizer(
      Class<?> testClass, List<ContextConfigurationAttributes> attributes) {
    ShardedTest annotation =
        TestContextAnnotationUtils.findMergedAnnotation(testClass, ShardedTest.class);
    return annotation == null
        ? null
        : new Key(Layout.of(Optional.of(annotation)).stream().map(SharedClusters::get).toList());
  }
}
