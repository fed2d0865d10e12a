package io.shardsmith.testkit.internal;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.parallel.ResourceLocksProvider;

/** Makes the tests of one database take turns when JUnit runs in parallel, as each empties it. */
public final class DatabaseLocks implements ResourceLocksProvider {
  @Override
  public Set<Lock> provideForClass(Class<?> testClass) {
    return provideForNestedClass(List.of(), testClass);
  }

  @Override
  public Set<Lock> provideForNestedClass(List<Class<?>> enclosingClasses, Class<?> testClass) {
    return Layout.of(testClass, enclosingClasses).stream()
        .map(layout -> new Lock(layout.type().getName()))
        .collect(toSet());
  }
}
