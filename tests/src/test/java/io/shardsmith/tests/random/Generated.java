package io.shardsmith.tests.random;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/** Reaches the compiled classes, which the test cannot name. */
record Generated(ClassLoader loader) {

  Class<?> type(String name) {
    try {
      return loader.loadClass(Program.PACKAGE + "." + name);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls the only method of that name and arity, and throws what it throws. */
  Object call(String type, Object target, String name, Object... arguments) {
    Method method =
        Stream.of(type(type).getDeclaredMethods())
            .filter(m -> m.getName().equals(name) && m.getParameterCount() == arguments.length)
            .findFirst()
            .orElseThrow();
    return ReflectionSupport.invokeMethod(method, target, arguments);
  }

  Object entity(Table table, List<Object> row) {
    try {
      Constructor<?> constructor = type(table.entity()).getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      return constructor.newInstance(row.toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The components of each record. */
  static List<List<Object>> rows(List<?> records) {
    return records.stream()
        .map(record ->
            Stream.of(record.getClass().getRecordComponents())
                .map(component -> ReflectionSupport.invokeMethod(component.getAccessor(), record))
                .toList())
        .toList();
  }
}
