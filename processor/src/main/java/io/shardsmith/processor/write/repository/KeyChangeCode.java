package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.ForeignKey;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.plan.method.MethodPlan;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.write.ConversionCode;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the constant and the statement of a {@code @ChangeKey} method. */
final class KeyChangeCode {
  private static final ClassName KEY_CHANGE = TypeNames.query("KeyChange");
  private static final int BYTES_PER_MEMBER = 100;

  private final GeneratedNames names;
  private final Operation.KeyChange change;
  private final Map<String, Table> tables;

  KeyChangeCode(GeneratedNames names, Operation.KeyChange change) {
    this.names = names;
    this.change = change;
    this.tables =
        change.members().stream()
            .map(Entity::table)
            .collect(Collectors.toMap(Table::name, table -> table));
  }

  CodeBlock statement(MethodPlan method, ClassMembers members, Variables variables) {
    List<CodeBlock> given =
        method.parameters().stream().map(formal -> variables.parameter(formal.name())).toList();
    List<CodeBlock> arguments =
        new ArrayList<>(List.of(constant(method, members), given.getFirst()));
    for (int part = 0; part < change.key().size(); part++) {
      ValueType type = change.key().get(part);
      CodeBlock stored = new ConversionCode(names).toStored(type, given.get(part + 1));
      arguments.add(ConversionCode.isIdentity(type) ? stored : variables.local("key", stored));
    }
    return CodeBlock.of(
        "$L$L.changeKey$L;\n",
        change.returnsRow() ? "return " : "",
        ClassMembers.SHARDS,
        Calls.inline(arguments));
  }

  private CodeBlock constant(MethodPlan method, ClassMembers members) {
    ClassName table = names.table(change.entity().table());
    List<CodeBlock> arguments = new ArrayList<>();
    arguments.add(Literals.string(method.label()));
    arguments.add(CodeBlock.of("$T.ENTITY", table));
    arguments.add(CodeBlock.of("$T::read", table));
    change.members().forEach(member -> arguments.add(member(member.table())));
    String factory = change.wholeKey() ? "ofWholeKey" : "ofOneRow";
    CodeBlock.Builder code =
        CodeBlock.builder().add("$T.$L$L", KEY_CHANGE, factory, Calls.stacked(arguments));
    change
        .entity()
        .version()
        .ifPresent(version ->
            code.add(
                Calls.chained(
                    "checking",
                    CodeBlock.of("($T.$N)", table, GeneratedNames.column(version.column())))));
    return members.constant(
        ParameterizedTypeName.get(KEY_CHANGE, TypeNames.of(change.entity().type())),
        method.name(),
        code.build(),
        BYTES_PER_MEMBER * arguments.size());
  }

  private CodeBlock member(Table table) {
    List<CodeBlock> arguments =
        new ArrayList<>(List.of(CodeBlock.of("$T.ENTITY", names.table(table))));
    for (ForeignKey key : table.foreignKeys()) {
      Table target = tables.get(key.target());
      if (target != null) {
        arguments.add(reference(table, key, target));
      }
    }
    CodeBlock list = arguments.size() == 1 ? Calls.inline(arguments) : Calls.stacked(arguments);
    return CodeBlock.of("$T.member$L", KEY_CHANGE, list);
  }

  private CodeBlock reference(Table table, ForeignKey key, Table target) {
    List<CodeBlock> arguments =
        new ArrayList<>(List.of(CodeBlock.of("$T.TABLE", names.table(target))));
    for (Column column : key.columns()) {
      arguments.add(CodeBlock.of("$T.$N", names.table(table), GeneratedNames.column(column)));
    }
    return CodeBlock.of("$T.reference$L", KEY_CHANGE, Calls.inline(arguments));
  }
}
