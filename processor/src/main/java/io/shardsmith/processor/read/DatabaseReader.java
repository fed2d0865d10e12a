package io.shardsmith.processor.read;

import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.processor.check.schema.DatabaseFindings;
import io.shardsmith.processor.model.Accessor;
import io.shardsmith.processor.model.Channel;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.read.entity.EntityReader;
import io.shardsmith.processor.read.messaging.ChannelReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Reads a {@code @ShardedDatabase} interface: its converters, entities and accessors. */
public final class DatabaseReader {
  private static final String DATABASE = "io.shardsmith.runtime.Database";

  /** What the generated class inherits from the runtime, beside the methods of Database. */
  private static final Set<String> RESERVED_ACCESSORS = Set.of("shards", "clone", "finalize");

  /**
   * A database that has passed its checks.
   *
   * @param repositories each once, though several accessors may return it
   */
  public record Result(
      ReadContext context,
      List<Accessor> accessors,
      List<TypeElement> repositories,
      List<Channel> channels) {}

  private final Elements elements;
  private final Types types;
  private final Reporter reporter;

  public DatabaseReader(Elements elements, Types types, Reporter reporter) {
    this.elements = elements;
    this.types = types;
    this.reporter = reporter;
  }

  /** The database, or nothing if its model has errors. A faulty accessor is only left out. */
  public Optional<Result> read(TypeElement root) {
    Optional<DeclaredType> base = Supertypes.find(types, root.asType(), DATABASE);
    Optional<Finding> misshapen = checkShape(root, base.isPresent());
    if (misshapen.isPresent()) {
      reporter.report(misshapen.get(), root);
      return Optional.empty();
    }
    JavaType.Declared type = JavaTypes.of(root);
    Annotated annotation = Annotated.find(root, ShardedDatabase.class).orElseThrow();
    ValueTypes valueTypes =
        new ConverterReader(types, reporter, type.packageName()).read(annotation);
    List<Entity> entities =
        reporter.errorCount() > 0
            ? List.of()
            : new EntityReader(reporter, valueTypes).read(annotation);
    if (reporter.errorCount() > 0) {
      return Optional.empty();
    }
    List<String> functions = annotation.strings("functions").stream().map(String::strip).toList();
    var model = new DatabaseModel(type, entities, valueTypes.converters(), functions);
    var context = new ReadContext(elements, types, reporter, valueTypes, model);
    var channels = new ChannelReader(context, root);
    Map<String, TypeElement> accessors =
        readAccessors(root, JavaTypes.element(base.orElseThrow()), valueTypes, channels);
    return Optional.of(
        new Result(
            context,
            accessors.entrySet().stream()
                .map(each -> new Accessor(each.getKey(), JavaTypes.of(each.getValue())))
                .toList(),
            accessors.values().stream().distinct().toList(),
            channels.read()));
  }

  private static Optional<Finding> checkShape(TypeElement root, boolean extendsDatabase) {
    if (root.getKind() != ElementKind.INTERFACE || !root.getTypeParameters().isEmpty()) {
      return Optional.of(DatabaseFindings.notAnInterface());
    }
    if (root.getModifiers().contains(Modifier.SEALED)
        || !JavaTypes.isVisibleFrom(JavaTypes.of(root).packageName(), root)) {
      return Optional.of(DatabaseFindings.notImplementable());
    }
    return extendsDatabase
        ? Optional.empty()
        : Optional.of(DatabaseFindings.doesNotExtendDatabase());
  }

  /** The repositories by accessor, sorted, since compilers list members in different orders. */
  private Map<String, TypeElement> readAccessors(
      TypeElement root, TypeElement base, ValueTypes valueTypes, ChannelReader channels) {
    List<ExecutableElement> provided = ElementFilter.methodsIn(elements.getAllMembers(base));
    List<ExecutableElement> methods = ElementFilter.methodsIn(elements.getAllMembers(root));
    Map<String, List<ExecutableElement>> byName =
        methods.stream().collect(Collectors.groupingBy(m -> m.getSimpleName().toString()));
    Map<String, TypeElement> accessors = new TreeMap<>();
    for (ExecutableElement method : methods) {
      String name = method.getSimpleName().toString();
      if (!method.getModifiers().contains(Modifier.ABSTRACT)
          || provided.stream().anyMatch(own -> sameSignature(method, own))
          || byName.getOrDefault(name, List.of()).stream()
              .anyMatch(other -> elements.overrides(other, method, root))) {
        continue;
      }
      TypeMirror result =
          ((ExecutableType) types.asMemberOf((DeclaredType) root.asType(), method)).getReturnType();
      if (!RESERVED_ACCESSORS.contains(name) && channels.accept(method, result)) {
        continue;
      }
      checkAccessor(method, result, valueTypes)
          .ifPresentOrElse(
              finding -> reporter.report(finding, method),
              () -> accessors.put(name, JavaTypes.element(result)));
    }
    return accessors;
  }

  private boolean sameSignature(ExecutableElement method, ExecutableElement other) {
    return method.getSimpleName().equals(other.getSimpleName())
        && types.isSubsignature((ExecutableType) method.asType(), (ExecutableType) other.asType());
  }

  private static Optional<Finding> checkAccessor(
      ExecutableElement method, TypeMirror result, ValueTypes valueTypes) {
    JavaType type = JavaTypes.of(result);
    if (!method.getParameters().isEmpty()
        || !(type instanceof JavaType.Declared)
        || JavaTypes.element(result).getKind() != ElementKind.INTERFACE
        || !Annotated.has(JavaTypes.element(result), Repository.class)) {
      return Optional.of(DatabaseFindings.notAnAccessor());
    }
    TypeElement repository = JavaTypes.element(result);
    String name = method.getSimpleName().toString();
    if (RESERVED_ACCESSORS.contains(name)) {
      return Optional.of(DatabaseFindings.reservedAccessor(name));
    }
    if (!repository.getTypeParameters().isEmpty()) {
      return Optional.of(DatabaseFindings.genericRepository(type));
    }
    return valueTypes.isVisible(repository)
        ? Optional.empty()
        : Optional.of(DatabaseFindings.notVisible(type));
  }
}
