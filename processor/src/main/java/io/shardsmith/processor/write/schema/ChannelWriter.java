package io.shardsmith.processor.write.schema;

import static io.shardsmith.processor.write.schema.SchemaCode.lines;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Channel;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.TypeNames;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the class that describes a message or a saga, with its codec. */
final class ChannelWriter {
  private static final String API = "io.shardsmith.messaging";
  private static final String SPI = API + ".spi";

  private final GeneratedNames names;
  private final ClassName database;
  private final Channel channel;
  private final ClassName record;
  private final boolean saga;

  ChannelWriter(GeneratedNames names, ClassName database, Channel channel) {
    this.names = names;
    this.database = database;
    this.channel = channel;
    this.record = TypeNames.raw(channel.record());
    this.saga = channel.kind() instanceof Channel.Saga;
  }

  /** Gives the root class its channels. Handlers start last, when all that they use is there. */
  static void addToRoot(
      List<ChannelWriter> channels,
      TypeSpec.Builder root,
      MethodSpec.Builder constructor,
      NameAllocator fields) {
    if (channels.isEmpty()) {
      return;
    }
    constructor.addStatement(
        "var messaging = new $T(this, shards())",
        ParameterizedTypeName.get(spi("Messaging"), channels.getFirst().database));
    channels.forEach(channel -> channel.addTo(root, constructor, fields));
    constructor.addStatement("messaging.start()");
  }

  /** What the database's accessors of this channel return. */
  static TypeName apiOf(Channel channel) {
    return ParameterizedTypeName.get(
        ClassName.get(API, channel.kind() instanceof Channel.Saga ? "Sagas" : "Messages"),
        TypeNames.raw(channel.record()));
  }

  TypeSpec write() {
    TypeName type =
        ParameterizedTypeName.get(spi(saga ? "SagaType" : "MessageType"), record, database);
    List<CodeBlock> parts =
        new ArrayList<>(List.of(Literals.string(channel.name()), CodeBlock.of("CODEC")));
    switch (channel.kind()) {
      case Channel.Message(Channel.Key from, Channel.Key to, int attempts) ->
          parts.addAll(
              List.of(
                  key(from),
                  key(to),
                  CodeBlock.of("/* attempts= */ $L", attempts),
                  method(Channel.Message.HANDLER)));
      case Channel.Saga(List<Channel.Step> steps) ->
          parts.add(
              CodeBlock.of(
                  "$T.of($L)", SchemaCode.LIST, lines(steps.stream().map(this::step).toList())));
    }
    return SchemaCode.holder(name())
        .addJavadoc("The $L {@link $T}.\n", saga ? "saga" : "message", record)
        .addField(codec())
        .addField(
            SchemaCode.constant(
                type, "TYPE", CodeBlock.of("new $T(\n$L)", type, CodeBlock.join(parts, ",\n"))))
        .addMethod(TableWriter.read(names, record, channel.components()))
        .addMethod(
            TableWriter.storedValues(
                record,
                channel.components().stream()
                    .map(it -> SchemaCode.storedValue(names, it))
                    .toList()))
        .build();
  }

  private void addTo(TypeSpec.Builder root, MethodSpec.Builder constructor, NameAllocator fields) {
    TypeName type = apiOf(channel);
    String field = fields.newName(channel.accessors().getFirst());
    root.addField(type, field, Modifier.PRIVATE, Modifier.FINAL);
    constructor.addStatement(
        "this.$N = messaging.$L($T.TYPE)", field, saga ? "sagas" : "messages", name());
    channel
        .accessors()
        .forEach(accessor -> root.addMethod(RootWriter.accessor(accessor, type, field)));
  }

  private ClassName name() {
    return names.channel(channel.record(), saga ? "Saga" : "Message");
  }

  private FieldSpec codec() {
    TypeName type = ParameterizedTypeName.get(spi("Codec"), record);
    List<CodeBlock> columns =
        channel.components().stream()
            .map(component -> TableConstants.describe(component.column()))
            .toList();
    return SchemaCode.constant(
        type,
        "CODEC",
        CodeBlock.of(
            "new $T(\n$T.of($L),\n$T::storedValues,\n$T::read)",
            type,
            SchemaCode.LIST,
            lines(columns),
            name(),
            name()));
  }

  private CodeBlock step(Channel.Step step) {
    return CodeBlock.of(
        "new $T<>($L)",
        spi("SagaType").nestedClass("Step"),
        lines(
            List.of(
                Literals.string(step.run()),
                key(step.key()),
                method(step.run()),
                step.undo().map(this::method).orElse(CodeBlock.of("/* undo= */ null")))));
  }

  private CodeBlock key(Channel.Key key) {
    return CodeBlock.of(
        "$T.of($T.GROUP, $L)",
        spi("KeyOf"),
        names.table(key.table()),
        key.components().stream().map(String::valueOf).collect(joining(", ")));
  }

  private CodeBlock method(String name) {
    return CodeBlock.of("$T::$N", record, name);
  }

  private static ClassName spi(String simpleName) {
    return ClassName.get(SPI, simpleName);
  }
}
