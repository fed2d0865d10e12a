package io.shardsmith.processor.write.schema;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.GeneratedId;
import io.shardsmith.processor.write.ConversionCode;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.TypeNames;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the methods of a table's class that give new entities their ids. */
final class IdMethods {
  private static final ClassName IDS = TypeNames.spi("GeneratedIds");

  private final GeneratedNames names;
  private final Entity entity;
  private final GeneratedId id;
  private final ClassName record;

  IdMethods(GeneratedNames names, Entity entity, GeneratedId id) {
    this.names = names;
    this.entity = entity;
    this.id = id;
    this.record = TypeNames.raw(entity.type());
  }

  List<MethodSpec> write() {
    return List.of(withId(), withIds());
  }

  /** A component's stored value, which for a routed id is first checked against the shard key. */
  CodeBlock checkedValue(Component component) {
    CodeBlock value = SchemaCode.storedValue(names, component);
    return id.kind() == GeneratedId.Kind.ROUTED && component.equals(id.component())
        ? CodeBlock.of("$T.requireRouted(GROUP, $L, $L)", IDS, key(), value)
        : value;
  }

  private MethodSpec withId() {
    CodeBlock fresh =
        switch (id.kind()) {
          case COUNTED -> CodeBlock.of("shards.nextId(method)");
          case TIME_ORDERED -> CodeBlock.of("$T.timeOrdered()", IDS);
          case ROUTED -> CodeBlock.of("$T.routed(shards, method, GROUP, $L)", IDS, key());
        };
    CodeBlock converted = new ConversionCode(names).fromStored(id.component().type(), fresh, false);
    return method("withId", record)
        .addParameter(record, "entity")
        .beginControlFlow(
            "if (entity == null || !$T.isUnset($L))",
            IDS,
            SchemaCode.storedValue(names, id.component()))
        .addStatement("return entity")
        .endControlFlow()
        .addCode("return $L;\n", SchemaCode.copyWith(entity, id.component(), converted))
        .build();
  }

  private MethodSpec withIds() {
    TypeName entities =
        ParameterizedTypeName.get(
            ClassName.get(Iterable.class), WildcardTypeName.subtypeOf(record));
    return method("withIds", ParameterizedTypeName.get(SchemaCode.LIST, record))
        .addParameter(entities, "entities")
        .addStatement("var filled = new $T<$T>()", ArrayList.class, record)
        .addStatement("entities.forEach(entity -> filled.add(withId(shards, method, entity)))")
        .addStatement("return filled")
        .build();
  }

  private CodeBlock key() {
    return SchemaCode.storedTuple(names, entity, entity.table().shardKey());
  }

  private static MethodSpec.Builder method(String name, TypeName result) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.STATIC)
        .returns(result)
        .addParameter(TypeNames.query("Shards"), "shards")
        .addParameter(String.class, "method");
  }
}
