package io.shardsmith.processor.write.schema;

import static io.shardsmith.processor.write.schema.SchemaCode.constant;
import static io.shardsmith.processor.write.schema.SchemaCode.lines;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.RowCode;
import io.shardsmith.processor.write.TypeNames;
import io.shardsmith.processor.write.ddl.SchemaDdl;
import java.util.ArrayList;
import java.util.List;

/** Writes the constants that describe a table: its columns, its group and the table itself. */
record TableConstants(
    Schema schema, GeneratedNames names, SchemaDdl ddl, Table table, List<Column> varyingDefaults) {

  void addTo(TypeSpec.Builder type) {
    for (Column column : table.columns()) {
      type.addField(
          constant(TypeNames.schema("Column"), GeneratedNames.column(column), describe(column)));
    }
    table
        .group()
        .ifPresent(
            root -> type.addField(constant(TypeNames.schema("Group"), "GROUP", group(root))));
    type.addField(constant(TypeNames.schema("Table"), "TABLE", descriptor()));
  }

  static CodeBlock describe(Column column) {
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
    if (table.ranged().isPresent()) {
      var arguments = new ArrayList<>(List.of(Literals.string(root), constants(table.shardKey())));
      table.ranged().get().splitPoints().forEach(point -> arguments.add(Literals.value(point)));
      return CodeBlock.of(
          "$T.ranged($L)", TypeNames.schema("Group"), CodeBlock.join(arguments, ",$W"));
    }
    return CodeBlock.of(
        "$T.hashed($L, $L)$L",
        TypeNames.schema("Group"),
        Literals.string(root),
        table.shardKey().stream()
            .map(column -> RowCode.sqlType(column.type()))
            .collect(CodeBlock.joining(", ")),
        table.isSaltable() ? ".withSubKey(" + table.subKey().size() + ")" : "");
  }

  private CodeBlock descriptor() {
    var code = CodeBlock.builder();
    code.add("$T.named($L)", TypeNames.schema("Table"), Literals.string(table.name()));
    code.add("\n.columns($L)", constants(table.writtenColumns()));
    List<CodeBlock> extra =
        table.extraColumns().stream().map(column -> Literals.string(column.name())).toList();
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
    if (!varyingDefaults.isEmpty()) {
      code.add("\n.varyingDefaults($L)", constants(varyingDefaults));
    }
    return code.add("\n.createdBy($L)", lines(List.of(SchemaCode.ddl(ddl, table.name())))).build();
  }

  private static CodeBlock constants(List<Column> columns) {
    return columns.stream()
        .map(column -> CodeBlock.of("$L", GeneratedNames.column(column)))
        .collect(CodeBlock.joining(",$W"));
  }
}
