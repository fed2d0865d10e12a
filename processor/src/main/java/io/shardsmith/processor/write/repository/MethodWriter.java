package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.plan.method.Input;
import io.shardsmith.processor.plan.method.Inputs;
import io.shardsmith.processor.plan.method.MethodPlan;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.plan.method.Reply;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.TypeNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes one method of a repository. */
final class MethodWriter {
  private final GeneratedNames names;
  private final ClassMembers members;
  private final MapperCode mappers;
  private final MethodPlan method;
  private final Optional<String> cache;
  private final Variables variables;

  MethodWriter(GeneratedNames names, ClassMembers members, MapperCode mappers, MethodPlan method) {
    this.names = names;
    this.members = members;
    this.mappers = mappers;
    this.method = method;
    this.cache =
        method.operation() instanceof Operation.Checked checked
            ? checked.caching().map(this::addCache)
            : Optional.empty();
    this.variables = new Variables(method, reservedNames());
  }

  MethodSpec write() {
    CodeBlock body =
        switch (method.operation()) {
          case Operation.EntityWrite write -> entityWrite(write);
          case Operation.KeyChange change ->
              new KeyChangeCode(names, change).statement(method, members, variables);
          case Operation.Checked checked -> query(checked.inputs()).checked(checked, cache);
          case Operation.Unchecked unchecked -> query(unchecked.inputs()).unchecked(unchecked);
        };
    MethodSpec.Builder spec =
        MethodSpec.methodBuilder(method.name())
            .addJavadoc(RouteDoc.of(method.operation()))
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(TypeNames.of(method.returnType()))
            .varargs(method.varargs());
    for (MethodPlan.Formal parameter : method.parameters()) {
      spec.addParameter(TypeNames.of(parameter.type()), variables.parameterName(parameter.name()));
    }
    return spec.addCode(variables.declarations()).addCode(body).build();
  }

  private QueryCode query(Inputs inputs) {
    return new QueryCode(method, mappers, new CallCode(names, members, method, inputs, variables));
  }

  private CodeBlock entityWrite(Operation.EntityWrite write) {
    ClassName table = names.table(write.entity().table());
    CodeBlock entity =
        withIds(write, table, variables.required(method.parameters().getFirst().name()));
    CodeBlock call =
        CodeBlock.of(
            "$L.$L($L,$W$T.$L,$W$T.ENTITY,$W$L)",
            ClassMembers.SHARDS,
            write.many() ? "writeAll" : "write",
            Literals.string(method.label()),
            Spi.WRITE,
            write.kind().name(),
            table,
            entity);
    if (write.reply() instanceof Reply.Count count) {
      boolean boxedLong = method.returnType().equals(JavaType.of(Long.class));
      return count == Reply.Count.INT
          ? CodeBlock.of("return $L;\n", call)
          : QueryCode.count(count, boxedLong ? CodeBlock.of("(long) $L", call) : call);
    }
    return CodeBlock.of("$L;\nreturn $L;\n", call, stored(write, table, entity));
  }

  /** What is to be written: for a row that may be new, with its generated id. */
  private CodeBlock withIds(Operation.EntityWrite write, ClassName table, CodeBlock given) {
    boolean creates =
        write.kind() == Operation.EntityWrite.Kind.INSERT
            || write.kind() == Operation.EntityWrite.Kind.UPSERT;
    if (!creates || write.entity().generatedId().isEmpty()) {
      return given;
    }
    String filler = write.many() ? "withIds" : "withId";
    return variables.local(
        filler,
        CodeBlock.of(
            "$T.$L($L, $L, $L)",
            table,
            filler,
            ClassMembers.SHARDS,
            Literals.string(method.label()),
            given));
  }

  private static CodeBlock stored(Operation.EntityWrite write, ClassName table, CodeBlock entity) {
    if (write.kind() == Operation.EntityWrite.Kind.UPDATE && write.entity().version().isPresent()) {
      return write.many()
          ? CodeBlock.of("$T.mapEach($L, $T::withNextVersion)", Spi.CONVERSIONS, entity, table)
          : CodeBlock.of("$T.withNextVersion($L)", table, entity);
    }
    return write.many() ? CodeBlock.of("new $T<>($L)", ArrayList.class, entity) : entity;
  }

  private String addCache(Operation.Caching caching) {
    String field = members.newName(method.name() + "Cache");
    members.field(
        Spi.QUERY_CACHE,
        field,
        CodeBlock.of(
            "new $T($L, $T.parse($S), $L)",
            Spi.QUERY_CACHE,
            ClassMembers.SHARDS,
            Duration.class,
            caching.timeToLive(),
            caching.maxSize()));
    return field;
  }

  /** A variable hides a field, and also a package that a qualified name starts with. */
  private Set<String> reservedNames() {
    Set<String> reserved = new HashSet<>(Set.of(ClassMembers.SHARDS, "io", "java"));
    cache.ifPresent(reserved::add);
    reserved.add(rootOf(names.database().packageName()));
    Collection<Input> inputs =
        switch (method.operation()) {
          case Operation.EntityWrite _, Operation.KeyChange _ -> List.of();
          case Operation.Checked checked -> checked.inputs().bindable().values();
          case Operation.Unchecked unchecked -> unchecked.inputs().bindable().values();
        };
    for (Input input : inputs) {
      switch (input) {
        case Input.Scalar scalar -> addRoots(scalar.type(), reserved);
        case Input.Members list -> list.parts().forEach(part -> addRoots(part.type(), reserved));
      }
    }
    if (method.operation() instanceof Operation.KeyChange change) {
      change.key().forEach(type -> addRoots(type, reserved));
    }
    reserved.remove("");
    return reserved;
  }

  private static void addRoots(ValueType type, Set<String> roots) {
    if (type.javaType() instanceof JavaType.Declared declared) {
      roots.add(rootOf(declared.packageName()));
    }
    switch (type) {
      case ValueType.Wrapper wrapper -> addRoots(wrapper.inner(), roots);
      case ValueType.Converted converted -> addRoots(converted.inner(), roots);
      default -> {}
    }
  }

  private static String rootOf(String packageName) {
    return packageName.split("\\.", 2)[0];
  }
}
