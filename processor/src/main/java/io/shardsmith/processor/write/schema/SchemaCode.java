package io.shardsmith.processor.write.schema;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.write.ConversionCode;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.TypeNames;
import io.shardsmith.processor.write.ddl.SchemaDdl;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** Expressions and declarations that several of the schema's classes need. */
final class SchemaCode {
  static final ClassName LIST = ClassName.get(List.class);

  private SchemaCode() {}

  /** A final class that holds only constants and static methods. */
  static TypeSpec.Builder holder(ClassName name) {
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.FINAL)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
  }

  /** A constant whose initializer starts on its own line. */
  static FieldSpec constant(TypeName type, String name, CodeBlock value) {
    return FieldSpec.builder(type, name, Modifier.STATIC, Modifier.FINAL)
        .initializer("$>$>$L$<$<", value)
        .build();
  }

  /** Arguments, each on a line of its own. */
  static CodeBlock lines(List<CodeBlock> arguments) {
    return arguments.isEmpty()
        ? CodeBlock.of("")
        : CodeBlock.of("$>$>\n$L$<$<", CodeBlock.join(arguments, ",\n"));
  }

  /** The runtime's {@code Ddl} for the table or index of that name. */
  static CodeBlock ddl(SchemaDdl ddl, String name) {
    Function<Dialect, CodeBlock> statements =
        dialect -> lines(ddl.statements(name, dialect).stream().map(Literals::string).toList());
    return CodeBlock.of(
        "$T.postgresql($L)\n.mariadb($L)\n.h2($L)",
        TypeNames.schema("Ddl"),
        statements.apply(Dialect.POSTGRESQL),
        statements.apply(Dialect.MARIADB),
        statements.apply(Dialect.H2));
  }

  static CodeBlock localIndex(SchemaDdl ddl, LocalIndex index, CodeBlock table) {
    return CodeBlock.of(
        "new $T($L)",
        TypeNames.schema("LocalIndex"),
        lines(
            List.of(
                Literals.string(index.name()),
                table,
                CodeBlock.of("/* unique= */ $L", index.unique()),
                ddl(ddl, index.name()))));
  }

  /** A key or a term of {@code entity}: its stored value or, if it has several, an array. */
  static CodeBlock storedTuple(GeneratedNames names, Entity entity, List<Column> columns) {
    List<CodeBlock> values =
        columns.stream()
            .map(column -> {
              Component component =
                  entity.componentOf(entity.table().unfolded(column)).orElseThrow();
              CodeBlock value = storedValue(names, component);
              return column.isFolded() ? ConversionCode.folded(value) : value;
            })
            .toList();
    return values.size() == 1
        ? values.getFirst()
        : CodeBlock.of("new $T {$L}", Object[].class, CodeBlock.join(values, ", "));
  }

  /** A copy of {@code entity} with another value for one component. */
  static CodeBlock copyWith(Entity entity, Component changed, CodeBlock value) {
    List<CodeBlock> values =
        entity.components().stream()
            .map(each -> each.equals(changed) ? value : CodeBlock.of("entity.$N()", each.name()))
            .toList();
    return CodeBlock.of("new $T($L)", TypeNames.raw(entity.type()), lines(values));
  }

  /** A component's stored value, from a variable called {@code entity}. */
  static CodeBlock storedValue(GeneratedNames names, Component component) {
    return new ConversionCode(names)
        .toStored(component.type(), CodeBlock.of("entity.$N()", component.name()));
  }
}
