package io.shardsmith.framework;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code @ShardedDatabase} interface, for a framework that meets it at run time. */
public record DatabaseType<D extends Database>(Class<D> type) {
  /** The interface that a generated class implements. */
  public static DatabaseType<?> ofGenerated(Class<?> generated) {
    return new DatabaseType<>(generated.getInterfaces()[0].asSubclass(Database.class));
  }

  /** Its name in properties, metrics and health. */
  public String name() {
    return DatabaseProperties.nameOf(type);
  }

  /** Opens the class that the processor generated. */
  public D open(ClusterConfig config) {
    String prefix = type.getPackageName().isEmpty() ? "" : type.getPackageName() + ".";
    String generated = prefix + "Sharded" + type.getSimpleName();
    Method open;
    try {
      open =
          Class.forName(generated, true, type.getClassLoader())
              .getMethod("open", ClusterConfig.class);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "%s was not generated; mark %s @ShardedDatabase, and put shardsmith-processor on the annotation processor path"
              .formatted(generated, type.getSimpleName()),
          e);
    }
    return type.cast(invoke(open, null, config));
  }

  /** The methods that give its repositories, messages and sagas, by name. */
  public List<Method> accessors() {
    List<String> inherited =
        Arrays.stream(Database.class.getMethods()).map(Method::getName).toList();
    return Arrays.stream(type.getMethods())
        .filter(method -> Modifier.isAbstract(method.getModifiers()))
        .filter(method -> method.getParameterCount() == 0 && !inherited.contains(method.getName()))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  /** Calls one of the {@link #accessors}. */
  public static Object get(Method accessor, Database database) {
    accessor.trySetAccessible();
    return invoke(accessor, database);
  }

  private static Object invoke(Method method, @Nullable Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(
          "the module must export " + method.getDeclaringClass().getPackageName(), e);
    }
  }
}
