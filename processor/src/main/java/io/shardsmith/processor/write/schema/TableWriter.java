package io.shardsmith.processor.write.schema;

import static io.shardsmith.processor.write.schema.SchemaCode.constant;
import static io.shardsmith.processor.write.schema.SchemaCode.lines;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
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
    new TableConstants(schema, names, ddl, table, entity.varyingDefaults()).addTo(type);
    table.localIndexes().forEach(index -> type.addField(localIndex(index)));
    type.addField(new EntityField(names, entity).write())
        .addMethod(read(names, record, entity.components()))
        .addMethod(values());
    entity.version().ifPresent(version -> type.addMethod(withNextVersion(version)));
    ids.map(IdMethods::write).ifPresent(type::addMethods);
    return type.build();
  }

  private FieldSpec localIndex(LocalIndex index) {
    return constant(
        TypeNames.schema("LocalIndex"),
        GeneratedNames.localIndex(index),
        SchemaCode.localIndex(ddl, index, CodeBlock.of("TABLE")));
  }

  static MethodSpec read(GeneratedNames names, ClassName record, List<Component> components) {
    var rows = new RowCode(names);
    List<CodeBlock> values = new ArrayList<>();
    for (Component component : components) {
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
        new ArrayList<>(
            entity.components().stream()
                .map(each ->
                    ids.map(methods -> methods.checkedValue(each))
                        .orElseGet(() -> SchemaCode.storedValue(names, each)))
                .toList());
    table
        .foldedColumns()
        .forEach(column -> values.add(SchemaCode.storedTuple(names, entity, List.of(column))));
    return storedValues(record, values);
  }

  static MethodSpec storedValues(ClassName record, List<CodeBlock> values) {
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
}
