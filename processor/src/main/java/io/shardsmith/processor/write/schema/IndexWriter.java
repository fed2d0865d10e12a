package io.shardsmith.processor.write.schema;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.EntryTables;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.TypeNames;
import io.shardsmith.processor.write.ddl.SchemaDdl;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the class that describes a global index, with the maintainer that finds its terms. */
final class IndexWriter {
  private static final ClassName GLOBAL_INDEX = TypeNames.schema("GlobalIndex");

  private final GeneratedNames names;
  private final Entity entity;
  private final GlobalIndex index;

  IndexWriter(GeneratedNames names, Entity entity, GlobalIndex index) {
    this.names = names;
    this.entity = entity;
    this.index = index;
  }

  TypeSpec write(Schema schema, SchemaDdl ddl) {
    ClassName table = names.table(entity.table());
    List<CodeBlock> parts = new ArrayList<>();
    parts.add(SchemaCode.localIndex(ddl, index.onEachNode(), CodeBlock.of("$T.TABLE", table)));
    index
        .term()
        .forEach(column -> parts.add(CodeBlock.of("$T.$L", table, GeneratedNames.column(column))));
    String kind = index.isEventual() ? "eventual " : index.unique() ? "unique " : "";
    TypeSpec.Builder type =
        SchemaCode.holder(names.index(index))
            .addJavadoc("The $Lglobal index $L.\n", kind, Literals.javadoc(index.name()));
    CodeBlock.Builder value =
        CodeBlock.builder().add("$T.of(\n$L)", GLOBAL_INDEX, CodeBlock.join(parts, ",\n"));
    if (index.isEventual()) {
      new TableConstants(schema, names, ddl, EntryTables.of(entity.table(), index), List.of())
          .addTo(type);
      value.add("\n.eventualIn(TABLE)");
    } else {
      type.addType(maintainer());
    }
    return type.addField(SchemaCode.constant(GLOBAL_INDEX, "INDEX", value.build())).build();
  }

  /** A class of its own, so that the table's class can create one without initializing ours. */
  private TypeSpec maintainer() {
    ClassName record = TypeNames.raw(entity.type());
    return TypeSpec.classBuilder(names.maintainer(index))
        .addModifiers(Modifier.STATIC, Modifier.FINAL)
        .addSuperinterface(ParameterizedTypeName.get(TypeNames.query("IndexMaintainer"), record))
        .addMethod(override("index", GLOBAL_INDEX).addStatement("return INDEX").build())
        .addMethod(
            override("termOf", ClassName.OBJECT)
                .addParameter(record, "entity")
                .addStatement("return $L", SchemaCode.storedTuple(names, entity, index.term()))
                .build())
        .build();
  }

  private static MethodSpec.Builder override(String name, TypeName result) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(result);
  }
}
