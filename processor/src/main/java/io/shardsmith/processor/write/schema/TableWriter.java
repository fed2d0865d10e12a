package io.shardsmith.processor.write.schema;

import static io.shardsmith.processor.write.schema.SchemaCode.constant;
import static io.shardsmith.processor.write.schema.SchemaCode.lines;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.RowCode;
import io.shardsmith.processor.write.TypeNames;
import io.shardsmith.processor.write.ddl.SchemaDdl;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the class that describes a table, and maps its entity to and from rows. */
final class TableWriter {
  private final Schema schema;
  private final GeneratedNames names;
  private final SchemaDdl ddl;
  private final Entity entity;
  private final Table table;
  private final ClassName record;
  private final Optional<IdMethods> ids;

  TableWriter(Schema schema, GeneratedNames names, SchemaDdl ddl, Entity entity) {
    this.schema = schema;
    this.names = names;
    this.ddl = ddl;
    this.entity = entity;
    this.table = entity.table();
    this.record = TypeNames.raw(entity.type());
    this.ids = entity.generatedId().map(id -> new IdMethods(names, entity, id));
  }

  TypeSpec write() {
    TypeSpec.Builder type =
        SchemaCode.holder(names.table(table))
            .addJavadoc(
                "The table $L, which stores {@link $T}.\n", Literals.javadoc(table.name()), record);
    for (Column column : table.columns()) {
      type.addField(
          constant(TypeNames.schema("Column"), GeneratedNames.column(column), describe(column)));
    }
    table
        .group()
        .ifPresent(
            root -> type.addField(constant(TypeNames.schema("Group"), "GROUP", group(root))));
    type.addField(constant(TypeNames.schema("Table"), "TABLE", descriptor()));
    table.localIndexes().forEach(index -> type.addField(localIndex(index)));
    type.addField(new EntityField(names, entity).write()).addMethod(read()).addMethod(values());
    entity.version().ifPresent(version -> type.addMethod(withNextVersion(version)));
    ids.map(IdMethods::write).ifPresent(type::addMethods);
    return type.build();
  }

  private static CodeBlock describe(Column column) {
    var code = CodeBlock.builder();
    code.add(
        "$T.of($L, $L)",
        TypeNames.schema("Column"),
        Literals.string(column.name()),
        RowCode.sqlType(column.type()));
    if (column.nullable()) {
      code.add(".asNullable()");
    }
    if (column.length() > 0) {
      code.add(".withLength($L)", column.length());
    }
    if (column.precision() > 0) {
      code.add(".withDigits($L, $L)", column.precision(), column.scale());
    }
    if (column.byteCompared()) {
      code.add(".asBytewise()");
    }
    if (!column.vendorTypes().isEmpty()) {
      code.add(".asVendorTyped()");
    }
    return code.build();
  }

  private CodeBlock group(String root) {
    if (!root.equals(table.name())) {
      return CodeBlock.of("$T.GROUP", names.table(schema.table(root).orElseThrow()));
    }
    return CodeBlock.of(
        "$T.hashed($L, $L)",
        TypeNames.schema("Group"),
        Literals.string(root),
        table.shardKey().stream()
            .map(column -> RowCode.sqlType(column.type()))
            .collect(CodeBlock.joining(", ")));
  }

  private CodeBlock descriptor() {
    var code = CodeBlock.builder();
    code.add("$T.named($L)", TypeNames.schema("Table"), Literals.string(table.name()));
    code.add("\n.columns($L)", constants(table.recordColumns()));
    List<CodeBlock> extra =
        table.columns().stream()
            .filter(column -> !column.inRecord())
            .map(column -> Literals.string(column.name()))
            .toList();
    if (!extra.isEmpty()) {
      code.add("\n.extraColumns($L)", CodeBlock.join(extra, ", "));
    }
    if (table.isSharded()) {
      code.add("\n.shardedBy(GROUP, $L)", constants(table.shardKey()));
    }
    code.add("\n.primaryKey($L)", constants(table.primaryKey()));
    table.routedId().ifPresent(id -> code.add("\n.routedId($L)", GeneratedNames.column(id)));
    if (schema.referencesReplicated(table)) {
      code.add("\n.referencesReplicated()");
    }
    return code.add("\n.createdBy($L)", lines(List.of(SchemaCode.ddl(ddl, table.name())))).build();
  }

  private FieldSpec localIndex(LocalIndex index) {
    return constant(
        TypeNames.schema("LocalIndex"),
        GeneratedNames.localIndex(index),
        SchemaCode.localIndex(ddl, index, CodeBlock.of("TABLE")));
  }

  private MethodSpec read() {
    var rows = new RowCode(names);
    List<CodeBlock> values = new ArrayList<>();
    for (Component component : entity.components()) {
      values.add(
          rows.read(
              component.type(),
              CodeBlock.of("row"),
              values.size() + 1,
              component.column().nullable()));
    }
    return MethodSpec.methodBuilder("read")
        .addModifiers(Modifier.STATIC)
        .returns(record)
        .addParameter(TypeNames.query("Row"), "row")
        .addException(SQLException.class)
        .addCode("return new $T($L);\n", record, lines(values))
        .build();
  }

  private MethodSpec values() {
    List<CodeBlock> values =
        entity.components().stream()
            .map(each ->
                ids.map(methods -> methods.checkedValue(each))
                    .orElseGet(() -> SchemaCode.storedValue(names, each)))
            .toList();
    return MethodSpec.methodBuilder("storedValues")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(Object[].class)
        .addParameter(record, "entity")
        .addCode("return new $T {$>\n$L$<\n};\n", Object[].class, CodeBlock.join(values, ",\n"))
        .build();
  }

  private MethodSpec withNextVersion(Component version) {
    String next =
        version.column().type() == SqlType.SMALLINT
            ? "(short) (entity.$N() + 1)"
            : "entity.$N() + 1";
    return MethodSpec.methodBuilder("withNextVersion")
        .addModifiers(Modifier.STATIC)
        .returns(record)
        .addParameter(record, "entity")
        .addCode(
            "return $L;\n",
            SchemaCode.copyWith(entity, version, CodeBlock.of(next, version.name())))
        .build();
  }

  private static CodeBlock constants(List<Column> columns) {
    return columns.stream()
        .map(column -> CodeBlock.of("$L", GeneratedNames.column(column)))
        .collect(CodeBlock.joining(",$W"));
  }
}
