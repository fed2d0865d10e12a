package io.shardsmith.testkit.internal;

import io.shardsmith.framework.DatabaseType;
import io.shardsmith.testkit.TestCluster;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** What {@code @ShardedTest} does. */
public final class ShardedExtension
    implements ExecutionCondition,
        BeforeAllCallback,
        BeforeEachCallback,
        AfterEachCallback,
        ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(ShardedExtension.class);

  /** The extensions of the frameworks that open and inject a database themselves. */
  private static final Set<String> FRAMEWORKS =
      Set.of("SpringExtension", "MicronautJunit5Extension");

  /** Only conditions run before a framework starts, whatever the order of the annotations. */
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    if (context.getTestMethod().isEmpty()) {
      announce(context);
    }
    return ConditionEvaluationResult.enabled("@ShardedTest disables nothing");
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    // Conditions can be switched off.
    announce(context);
    if (isRunByFramework(context)) {
      layouts(context).forEach(layout -> cluster(layout, context));
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    layouts(context).forEach(layout -> cluster(layout, context).reset());
  }

  /** The next class's application may start before its first reset. */
  @Override
  public void afterEach(ExtensionContext context) {
    layouts(context).forEach(layout -> cluster(layout, context).startAllNodes());
  }

  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return !candidates(parameter.getParameter(), context).isEmpty();
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    List<Supplier<Object>> candidates = candidates(parameter.getParameter(), context);
    if (candidates.size() > 1) {
      throw new ParameterResolutionException(
          "several databases or methods fit %s; take the database, or its TestCluster<Database>"
              .formatted(parameter.getParameter()));
    }
    return candidates.getFirst().get();
  }

  private static void announce(ExtensionContext context) {
    AutoCloseable endOfRun = SharedClusters::closeAll;
    context.getRoot().getStore(NAMESPACE).computeIfAbsent("end of run", _ -> endOfRun);
    context
        .getStore(NAMESPACE)
        .computeIfAbsent(context.getUniqueId(), _ -> SharedClusters.announce(layouts(context)));
  }

  private static List<Supplier<Object>> candidates(Parameter parameter, ExtensionContext context) {
    var candidates = new ArrayList<Supplier<Object>>();
    for (Layout layout : layouts(context)) {
      if (isClusterOf(layout, parameter)) {
        candidates.add(() -> cluster(layout, context));
      } else if (!isRunByFramework(context)) {
        if (parameter.getType() == layout.type()) {
          candidates.add(() -> cluster(layout, context).database());
        }
        for (Method accessor : new DatabaseType<>(layout.type()).accessors()) {
          if (accessor.getGenericReturnType().equals(parameter.getParameterizedType())) {
            candidates.add(() -> DatabaseType.get(accessor, cluster(layout, context).database()));
          }
        }
      }
    }
    return candidates;
  }

  private static boolean isClusterOf(Layout layout, Parameter parameter) {
    boolean namesAnother =
        parameter.getParameterizedType() instanceof ParameterizedType generic
            && generic.getActualTypeArguments()[0] instanceof Class<?> named
            && named != layout.type();
    return parameter.getType() == TestCluster.class && !namesAnother;
  }

  /** The cluster stays the same one until {@code context} ends. */
  private static TestCluster<?> cluster(Layout layout, ExtensionContext context) {
    return context
        .getStore(NAMESPACE)
        .computeIfAbsent(layout, SharedClusters::hold, SharedClusters.Hold.class)
        .cluster();
  }

  private static List<Layout> layouts(ExtensionContext context) {
    return Layout.of(context.getRequiredTestClass(), context.getEnclosingTestClasses());
  }

  private static boolean isRunByFramework(ExtensionContext context) {
    return Stream.concat(
            context.getEnclosingTestClasses().stream(), Stream.of(context.getRequiredTestClass()))
        .flatMap(
            type -> AnnotationSupport.findRepeatableAnnotations(type, ExtendWith.class).stream())
        .flatMap(extendWith -> Arrays.stream(extendWith.value()))
        .anyMatch(extension -> FRAMEWORKS.contains(extension.getSimpleName()));
  }
}
