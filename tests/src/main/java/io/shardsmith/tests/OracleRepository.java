package io.shardsmith.tests;

import static java.lang.classfile.Attributes.runtimeInvisibleAnnotations;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a repository's {@code @Query} text on the oracle, so that a test states each query once. */
final class OracleRepository implements InvocationHandler {
  private static final String QUERY = "Lio/shardsmith/annotations/Query;";
  private static final Pattern LITERAL_OR_PARAMETER = Pattern.compile("'[^']*'|(?<!:):(\\w+)");

  private final Oracle oracle;
  private final Map<String, String> queries;

  OracleRepository(Oracle oracle, Class<?> repository) {
    this.oracle = oracle;
    this.queries = queriesOf(repository);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) {
    String query = requireNonNull(queries.get(method.getName()), method + " has no @Query");
    List<String> names = Arrays.stream(method.getParameters()).map(Parameter::getName).toList();
    List<Object> bound = new ArrayList<>();
    String sql =
        LITERAL_OR_PARAMETER
            .matcher(query)
            .replaceAll(match ->
                match.group(1) == null
                    ? "$0"
                    : bind(arguments[names.indexOf(match.group(1))], bound));
    return sql.matches("(?is)\\s*(insert|update|delete).*")
        ? Integer.valueOf(oracle.update(sql, bound.toArray()))
        : read(method, sql, bound.toArray());
  }

  private static String bind(@Nullable Object argument, List<Object> bound) {
    if (argument == null) {
      // PostgreSQL cannot tell the type of a null parameter in `? is null`.
      return "null";
    }
    if (argument instanceof Collection<?> values) {
      bound.addAll(values);
      return String.join(", ", Collections.nCopies(values.size(), "?"));
    }
    bound.add(argument);
    return "?";
  }

  private @Nullable Object read(Method method, String sql, Object[] arguments) {
    Class<?> shape = method.getReturnType();
    Class<?> element =
        method.getGenericReturnType() instanceof ParameterizedType container
            ? (Class<?>) container.getActualTypeArguments()[0]
            : MethodType.methodType(shape).wrap().returnType();
    List<?> rows = oracle.list(element, sql, arguments);
    if (shape == List.class) {
      return rows;
    } else if (shape == Set.class) {
      return new HashSet<>(rows);
    } else if (shape == Stream.class) {
      return rows.stream();
    } else if (rows.size() > 1) {
      throw new IllegalStateException(method + " has several rows");
    } else if (shape == Optional.class) {
      return rows.isEmpty() ? Optional.empty() : Optional.ofNullable(rows.getFirst());
    }
    return rows.getFirst();
  }

  /** Reads the class file, since reflection cannot see the annotation. */
  static Map<String, String> queriesOf(Class<?> repository) {
    String file = "/" + repository.getName().replace('.', '/') + ".class";
    Map<String, String> queries = new HashMap<>();
    try (InputStream in = requireNonNull(repository.getResourceAsStream(file))) {
      for (MethodModel method : ClassFile.of().parse(in.readAllBytes()).methods()) {
        method.findAttribute(runtimeInvisibleAnnotations()).stream()
            .flatMap(attribute -> attribute.annotations().stream())
            .filter(annotation -> annotation.className().equalsString(QUERY))
            .map(query -> (AnnotationValue.OfString) query.elements().getFirst().value())
            .forEach(sql -> queries.put(method.methodName().stringValue(), sql.stringValue()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return queries;
  }
}
