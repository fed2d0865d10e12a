package io.shardsmith.processor.write.schema;

import static io.shardsmith.processor.write.schema.SchemaCode.LIST;
import static io.shardsmith.processor.write.schema.SchemaCode.lines;
import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Accessor;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.TypeNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes {@code ShardedX}, the one generated class that users name. */
final class RootWriter {
  private static final ClassName CONFIG = TypeNames.runtime("ClusterConfig");
  private static final ClassName MODEL = TypeNames.schema("Model");

  private final GeneratedNames names;
  private final ClassName database;
  private final List<Table> tables;

  RootWriter(DatabaseModel model, GeneratedNames names, List<Table> tables) {
    this.names = names;
    this.database = TypeNames.raw(model.type());
    this.tables = tables;
  }

  TypeSpec write(
      List<Accessor> accessors, List<ChannelWriter> channels, List<String> modeSensitive) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(names.database())
            .addJavadoc("Opens a {@link $T} on a cluster of databases.\n", database)
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .superclass(TypeNames.spi("GeneratedDatabase"))
            .addSuperinterface(database)
            .addMethod(open());
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addModifiers(Modifier.PRIVATE)
            .addParameter(CONFIG, "config")
            .addStatement("super(config, MODEL)");
    // Two accessors of one repository share it, and so share its caches.
    Map<JavaType, String> fields = new HashMap<>();
    var fieldNames = new NameAllocator();
    fieldNames.newName("MODEL");
    for (Accessor accessor : accessors) {
      ClassName repository = TypeNames.raw(accessor.repository());
      if (!fields.containsKey(accessor.repository())) {
        String field = fieldNames.newName(accessor.name());
        fields.put(accessor.repository(), field);
        type.addField(repository, field, Modifier.PRIVATE, Modifier.FINAL);
        constructor.addStatement(
            "this.$N = new $T(shards())", field, names.repository(accessor.repository()));
      }
      type.addMethod(
          accessor(accessor.name(), repository, requireNonNull(fields.get(accessor.repository()))));
    }
    ChannelWriter.addToRoot(channels, type, constructor, fieldNames);
    return type.addField(model(modeSensitive)).addMethod(constructor.build()).build();
  }

  static MethodSpec accessor(String name, TypeName result, String field) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(result)
        .addStatement("return $N", field)
        .build();
  }

  private MethodSpec open() {
    return MethodSpec.methodBuilder("open")
        .addJavadoc(
            """
            Connects to a cluster, and checks that it fits the model.

            @param config where to find the nodes
            @return the database, which the caller closes
            """)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(database)
        .addParameter(CONFIG, "config")
        .addStatement("return new $T(config)", names.database())
        .build();
  }

  private FieldSpec model(List<String> modeSensitive) {
    Stream<CodeBlock> descriptors =
        tables.stream().map(table -> CodeBlock.of("$T.TABLE", names.table(table)));
    Stream<CodeBlock> local =
        tables.stream()
            .flatMap(table ->
                table.localIndexes().stream()
                    .map(index ->
                        CodeBlock.of(
                            "$T.$L", names.table(table), GeneratedNames.localIndex(index))));
    Stream<CodeBlock> global =
        tables.stream()
            .flatMap(table -> table.globalIndexes().stream())
            .map(index -> CodeBlock.of("$T.INDEX", names.index(index)));
    CodeBlock lists =
        Stream.of(descriptors, local, global, modeSensitive.stream().map(Literals::string))
            .map(elements -> CodeBlock.of("$T.of($L)", LIST, lines(elements.toList())))
            .collect(CodeBlock.joining(",\n"));
    CodeBlock model =
        CodeBlock.of(
            "new $T(\n$L,\n$T::text,\n$T::text)",
            MODEL,
            lists,
            names.modelFile(),
            names.citusProbes());
    return SchemaCode.constant(MODEL, "MODEL", model);
  }
}
