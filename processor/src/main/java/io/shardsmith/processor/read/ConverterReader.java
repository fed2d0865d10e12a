package io.shardsmith.processor.read;

import io.shardsmith.annotations.Converter;
import io.shardsmith.processor.check.schema.DatabaseFindings;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.JavaType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Reads the converters that a {@code @ShardedDatabase} registers. */
final class ConverterReader {
  private final Types types;
  private final Reporter reporter;
  private final String packageName;

  ConverterReader(Types types, Reporter reporter, String packageName) {
    this.types = types;
    this.reporter = reporter;
    this.packageName = packageName;
  }

  ValueTypes read(Annotated database) {
    Map<JavaType, ValueTypes.Registered> converters = new LinkedHashMap<>();
    for (TypeMirror type : database.list("converters", TypeMirror.class)) {
      register(JavaTypes.element(type), converters)
          .ifPresent(finding -> reporter.report(finding, database, "converters"));
    }
    var valueTypes = new ValueTypes(converters, packageName);
    for (ValueTypes.Registered each : converters.values()) {
      if (valueTypes.of(each.stored()).isEmpty()) {
        reporter.report(
            DatabaseFindings.converterToUnsupported(each.converter(), JavaTypes.of(each.stored())),
            database,
            "converters");
      }
    }
    return valueTypes;
  }

  private Optional<Finding> register(
      TypeElement element, Map<JavaType, ValueTypes.Registered> converters) {
    JavaType.Declared converter = JavaTypes.of(element);
    List<? extends TypeMirror> arguments =
        Supertypes.find(types, element.asType(), Converter.class.getName())
            .map(DeclaredType::getTypeArguments)
            .orElse(List.of());
    if (arguments.size() != 2 || !isCreatable(element)) {
      return Optional.of(DatabaseFindings.converterNotCreatable(converter));
    }
    JavaType converted = JavaTypes.of(arguments.getFirst());
    if (ValueTypes.isStoredType(converted)) {
      return Optional.of(DatabaseFindings.converterForStoredType(converter, converted));
    }
    return Optional.ofNullable(
            converters.putIfAbsent(
                converted, new ValueTypes.Registered(converter, arguments.getLast())))
        .map(first -> DatabaseFindings.twoConverters(first.converter(), converter, converted));
  }

  private boolean isCreatable(TypeElement element) {
    return !element.getModifiers().contains(Modifier.ABSTRACT)
        && element.getTypeParameters().isEmpty()
        && (!element.getNestingKind().isNested()
            || element.getModifiers().contains(Modifier.STATIC))
        && ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
            .anyMatch(constructor ->
                constructor.getParameters().isEmpty()
                    && constructor.getThrownTypes().isEmpty()
                    && JavaTypes.isVisibleFrom(packageName, constructor));
  }
}
