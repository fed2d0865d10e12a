package io.shardsmith.processor.write.schema;

import static io.shardsmith.processor.write.schema.SchemaCode.lines;
import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.TypeNames;
import io.shardsmith.processor.write.ddl.EntityStatements;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Writes the constant that tells the runtime how to write an entity. */
final class EntityField {
  private static final ClassName ENTITY = TypeNames.query("Entity");
  private static final ClassName BIND = TypeNames.query("Bind");

  private final GeneratedNames names;
  private final Entity entity;
  private final List<Column> arguments;

  EntityField(GeneratedNames names, Entity entity) {
    this.names = names;
    this.entity = entity;
    this.arguments = entity.table().writtenColumns();
  }

  FieldSpec write() {
    var statements = new EntityStatements(entity);
    CodeBlock maintainers =
        entity.table().globalIndexes().stream()
            .filter(index -> !index.isEventual())
            .map(index -> CodeBlock.of("new $T()", names.maintainer(index)))
            .collect(CodeBlock.joining(", "));
    List<CodeBlock> parts =
        List.of(
            CodeBlock.of("TABLE"),
            CodeBlock.of("$T::storedValues", names.table(entity.table())),
            CodeBlock.of("/* versioned= */ $L", entity.version().isPresent()),
            sql(statements.insert()),
            sql(statements.update()),
            sql(statements.upsert()),
            sql(statements.delete()),
            statements.insertArrays().map(Literals::string).orElse(CodeBlock.of("null")),
            CodeBlock.of("$T.of($L)", SchemaCode.LIST, maintainers));
    TypeName type = ParameterizedTypeName.get(ENTITY, TypeNames.raw(entity.type()));
    return SchemaCode.constant(
        type, "ENTITY", CodeBlock.of("new $T(\n$L)", type, CodeBlock.join(parts, ",\n")));
  }

  private CodeBlock sql(EntityStatements.Rendered statement) {
    Function<Dialect, CodeBlock> text =
        dialect -> Literals.string(requireNonNull(statement.text().get(dialect)));
    List<CodeBlock> parts = new ArrayList<>(List.of(text.apply(Dialect.POSTGRESQL)));
    statement.binds().forEach(column -> parts.add(bind(column)));
    var code = CodeBlock.builder().add("$T.of($L)", TypeNames.query("Sql"), lines(parts));
    if (Objects.equals(statement.text().get(Dialect.MARIADB), statement.text().get(Dialect.H2))) {
      code.add("\n.elsewhere($L)", lines(List.of(text.apply(Dialect.H2))));
    } else {
      code.add("\n.onMariaDb($L)", lines(List.of(text.apply(Dialect.MARIADB))));
      code.add("\n.onH2($L)", lines(List.of(text.apply(Dialect.H2))));
    }
    return code.build();
  }

  private CodeBlock bind(Column column) {
    return column.equals(Column.TOKEN)
        ? CodeBlock.of("$T.TOKEN", BIND)
        : CodeBlock.of(
            "$T.bind($L, $L)", BIND, arguments.indexOf(column), GeneratedNames.column(column));
  }
}
