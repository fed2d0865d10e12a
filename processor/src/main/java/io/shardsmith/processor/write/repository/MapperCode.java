package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.plan.result.Mapping;
import io.shardsmith.processor.plan.result.Mapping.Cell;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.RowCode;
import io.shardsmith.processor.write.TypeNames;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;

/** Writes one repository's row mappers. Methods that read their rows alike share one. */
final class MapperCode {
  private static final CodeBlock ROW = CodeBlock.of("row");

  private final GeneratedNames names;
  private final ClassMembers members;
  private final RowCode rows;
  private final Map<Mapping, CodeBlock> written = new HashMap<>();

  MapperCode(GeneratedNames names, ClassMembers members) {
    this.names = names;
    this.members = members;
    this.rows = new RowCode(names);
  }

  /** A function of a row, as a lambda where that is short. Its variable must be free. */
  CodeBlock lambda(Mapping mapping) {
    return mapping instanceof Mapping.Value
        ? CodeBlock.of("$L -> $L", ROW, expression(mapping))
        : reference(mapping);
  }

  /** A function of a row, as a method reference. */
  CodeBlock reference(Mapping mapping) {
    if (mapping instanceof Mapping.WholeEntity(Entity entity)) {
      return CodeBlock.of("$T::read", names.table(entity.table()));
    }
    CodeBlock reference = written.get(mapping);
    if (reference == null) {
      reference = members.helper(method(mapping));
      written.put(mapping, reference);
    }
    return reference;
  }

  /** A reference to a function that copies the columns which the mapping will read later. */
  CodeBlock copier(Mapping mapping, String methodName) {
    SortedMap<Integer, SqlType> types = new TreeMap<>();
    mapping.cells().forEach(cell -> types.putIfAbsent(cell.position(), cell.type()));
    List<CodeBlock> arguments = new ArrayList<>(List.of(rowFor(mapping)));
    for (int position = 1; position <= types.lastKey(); position++) {
      SqlType type = types.get(position);
      arguments.add(type == null ? CodeBlock.of("null") : RowCode.sqlType(type));
    }
    CodeBlock copy = CodeBlock.of("$T.copyOf$L", Spi.STORED_ROW, Calls.inline(arguments));
    return members.helper(
        method("copy" + Names.pascalCase(methodName) + "Row", Spi.STORED_ROW, Spi.ROW, copy));
  }

  /** The list of the values that a {@code RowGroup}'s rows make. */
  CodeBlock each(CodeBlock group, Mapping mapping) {
    CodeBlock mapper = reference(mapping);
    if (mapping.identity().isEmpty()) {
      return CodeBlock.of("$L.each($L)", group, mapper);
    }
    List<Cell> identity = mapping.identity().get();
    return identity.isEmpty()
        ? CodeBlock.of("$L.eachDistinct($L)", group, mapper)
        : CodeBlock.of("$L.eachDistinct($L,$W$L)", group, mapper, positions(identity));
  }

  private MethodSpec method(Mapping mapping) {
    JavaType type = mapping.type().boxed();
    String name = type instanceof JavaType.Declared declared ? declared.simpleName() : "Bytes";
    ClassName row = mapping.hasChildren() ? Spi.ROW_GROUP : Spi.ROW;
    return method("read" + name, TypeNames.of(type), row, expression(mapping));
  }

  private MethodSpec method(String hint, TypeName result, ClassName row, CodeBlock expression) {
    return MethodSpec.methodBuilder(members.newName(hint))
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(result)
        .addParameter(row, ROW.toString())
        .addException(SQLException.class)
        .addCode("return $L;\n", expression)
        .build();
  }

  private CodeBlock expression(Mapping mapping) {
    return switch (mapping) {
      case Mapping.Value value ->
          rows.read(value.value(), rowFor(value), value.position(), value.nullable());
      case Mapping.Labelled labelled -> {
        CodeBlock position =
            CodeBlock.of("$L.position($L)", ROW, Literals.string(labelled.label()));
        yield rows.read(labelled.value(), rowFor(labelled), position, labelled.nullable());
      }
      case Mapping.WholeEntity(Entity entity) ->
          CodeBlock.of("$T.read($L)", names.table(entity.table()), ROW);
      case Mapping.Construct record -> construction(record);
      case Mapping.Children children -> children(children);
    };
  }

  private CodeBlock construction(Mapping.Construct record) {
    List<CodeBlock> arguments = record.components().stream().map(this::expression).toList();
    CodeBlock creation =
        CodeBlock.of("new $T$L", TypeNames.of(record.type()), Calls.stacked(arguments));
    if (record.presence().isEmpty()) {
      return creation;
    }
    CodeBlock absent =
        record.presence().stream()
            .map(c ->
                CodeBlock.of(
                    "$L.get($L, $L) == null", ROW, c.position(), RowCode.sqlType(c.type())))
            .collect(CodeBlock.joining("$W&& "));
    return CodeBlock.of("$L ? null : $L", absent, creation);
  }

  private CodeBlock children(Mapping.Children children) {
    CodeBlock group =
        children.presence().isEmpty()
            ? ROW
            : CodeBlock.of("$L.having($L)", ROW, positions(children.presence()));
    CodeBlock list = each(group, children.element());
    return children.set() ? CodeBlock.of("new $T<>($L)", LinkedHashSet.class, list) : list;
  }

  /** Drivers cut a fraction to fit an integer, which a column of unknown type could hold. */
  private static CodeBlock rowFor(Mapping mapping) {
    boolean integral =
        mapping instanceof Mapping.Labelled labelled
            ? labelled.value().sqlType().isIntegral()
            : mapping.cells().anyMatch(cell -> cell.type().isIntegral());
    return integral && !mapping.isTyped() ? CodeBlock.of("$L.exact()", ROW) : ROW;
  }

  private static CodeBlock positions(List<Cell> cells) {
    return Calls.numbers(cells.stream().map(Cell::position));
  }
}
