package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.write.ConversionCode;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Modifier;

/** Writes the jOOQ table classes from which callers build conditions and sort fields. */
public final class JooqTablesWriter {
  private static final ClassName ENTITY_TABLE = ClassName.get("io.shardsmith.jooq", "EntityTable");
  private static final ClassName TABLE_FIELD = ClassName.get("org.jooq", "TableField");
  private static final ClassName RECORD = ClassName.get("org.jooq", "Record");
  private static final ClassName NAME = ClassName.get("org.jooq", "Name");
  private static final ClassName DSL = ClassName.get("org.jooq.impl", "DSL");

  private final DatabaseModel database;
  private final GeneratedNames names;
  private final ConversionCode conversions;

  public JooqTablesWriter(DatabaseModel database, GeneratedNames names) {
    this.database = database;
    this.names = names;
    this.conversions = new ConversionCode(names);
  }

  public TypeSpec write() {
    ClassName outer = names.helper("Tables");
    TypeSpec.Builder tables =
        TypeSpec.classBuilder(outer)
            .addJavadoc(
                "The tables of {@link $T}, for building conditions and sort fields with jOOQ.\n",
                TypeNames.of(database.type()))
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    var classNames = new NameAllocator();
    for (Entity entity : database.entities()) {
      String table = entity.table().name();
      ClassName type = outer.nestedClass(classNames.newName(Names.pascalCase(table) + "Table"));
      tables
          .addField(
              FieldSpec.builder(
                      type, constant(table), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                  .addJavadoc("The table {@code $L}.\n", Literals.javadoc(table))
                  .initializer("new $T($T.name($L), null)", type, DSL, Literals.string(table))
                  .build())
          .addType(tableClass(type, entity))
          .alwaysQualify(constant(table));
      entity.table().columns().forEach(column -> tables.alwaysQualify(constant(column.name())));
    }
    return tables.build();
  }

  private TypeSpec tableClass(ClassName type, Entity entity) {
    Table table = entity.table();
    return TypeSpec.classBuilder(type)
        .addJavadoc("The columns of {@code $L}.\n", Literals.javadoc(table.name()))
        .addAnnotation(
            AnnotationSpec.builder(SuppressWarnings.class)
                .addMember("value", "$S", "serial")
                .build())
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .superclass(ENTITY_TABLE)
        .addFields(
            table.columns().stream()
                .filter(column -> !column.isFolded())
                .map(column -> field(entity, column))
                .toList())
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addParameter(NAME, "name")
                .addParameter(type, "aliased")
                .addStatement("super($T.TABLE, name, aliased)", names.table(table))
                .build())
        .addMethod(
            aliasing(type, ClassName.get(String.class))
                .addStatement("return as($T.name(alias))", DSL)
                .build())
        .addMethod(aliasing(type, NAME).addStatement("return new $T(alias, this)", type).build())
        .build();
  }

  private static MethodSpec.Builder aliasing(ClassName type, ClassName alias) {
    return MethodSpec.methodBuilder("as")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(type)
        .addParameter(alias, "alias");
  }

  private FieldSpec field(Entity entity, Column column) {
    Class<?> stored = column.type().storedClass();
    ValueType value =
        entity
            .componentOf(column)
            .map(Component::type)
            .orElseGet(() -> new ValueType.Direct(JavaType.of(stored), column.type()));
    JavaType boxed = value.javaType().boxed();
    List<CodeBlock> arguments = new ArrayList<>();
    arguments.add(
        CodeBlock.of("$T.$N", names.table(entity.table()), GeneratedNames.column(column)));
    arguments.add(CodeBlock.of("$T.class", stored));
    if (!ConversionCode.isIdentity(value)) {
      CodeBlock parameter = CodeBlock.of("value");
      arguments.add(CodeBlock.of("$T.class", erasure(boxed)));
      arguments.add(CodeBlock.of("value -> $L", conversions.fromStored(value, parameter, false)));
      arguments.add(CodeBlock.of("value -> $L", conversions.toStored(value, parameter)));
    }
    TypeName type = ParameterizedTypeName.get(TABLE_FIELD, RECORD, TypeNames.of(boxed));
    return FieldSpec.builder(type, constant(column.name()), Modifier.PUBLIC, Modifier.FINAL)
        .initializer("column$L", Calls.inline(arguments))
        .build();
  }

  private static TypeName erasure(JavaType type) {
    return switch (type) {
      case JavaType.Declared declared -> TypeNames.raw(declared);
      case JavaType.Array(JavaType element) -> ArrayTypeName.of(erasure(element));
      default -> TypeNames.of(type);
    };
  }

  private static String constant(String sqlName) {
    return sqlName.toUpperCase(Locale.ROOT);
  }
}
