package io.shardsmith.testkit.internal;

import io.shardsmith.runtime.Database;
import io.shardsmith.testkit.ShardedTest;
import io.shardsmith.testkit.TestServer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.platform.commons.support.AnnotationSupport;

/** The cluster that a test class asks for. Classes that ask for the same one share it. */
record Layout(Class<? extends Database> type, TestServer server, int nodes) {
  static List<Layout> of(Class<?> testClass, List<Class<?>> enclosingClasses) {
    return of(AnnotationSupport.findAnnotation(testClass, ShardedTest.class, enclosingClasses));
  }

  static List<Layout> of(Optional<ShardedTest> annotation) {
    return annotation.stream()
        .flatMap(
            it -> Arrays.stream(it.value()).map(type -> new Layout(type, it.server(), it.nodes())))
        .distinct()
        .toList();
  }
}
