package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.check.resolve.Builtins;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.plan.method.Input;
import io.shardsmith.processor.plan.method.Inputs;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Writes the query that a {@code @Find} method stands for. */
final class FindSql {
  private FindSql() {}

  static String of(DatabaseModel database, Declaration method, InputReader reader) {
    JavaType row = Returned.of(method).map(Returned::row).orElse(method.returned()).javaType();
    Entity entity =
        database
            .entity(row)
            .orElseThrow(() -> method.refuse(MethodFindings.notAnEntity(row, database)));
    Inputs inputs = reader.inputs();
    var conditions = new StringJoiner(" and ", " where ", "").setEmptyValue("");
    for (Declaration.Declared parameter : method.parameters()) {
      if (reader.isForSql(parameter)) {
        conditions.add(condition(entity, parameter, inputs));
      }
    }
    return "select * from " + identifier(entity.table().name()) + conditions;
  }

  private static String condition(Entity entity, Declaration.Declared parameter, Inputs inputs) {
    String name = parameter.name();
    Column column =
        entity
            .component(name)
            .map(Component::column)
            .or(() -> entity.table().column(Names.snakeCase(name)))
            .orElseThrow(
                () -> new Refusal(InputFindings.notAColumn(name, entity), parameter.element()));
    String form =
        entity.table().column(Column.foldedName(column.name())).isPresent() ? "lower(%s)" : "%s";
    String operand = form.formatted(identifier(column.name()));
    String value = form.formatted(":" + name);
    return switch (inputs.bindable().get(name)) {
      case Input.Scalar _ -> operand + " = " + value;
      case Input.Members _ -> operand + " in (" + value + ")";
      case null ->
          throw new Refusal(
              InputFindings.unbindable(name, parameter.type().javaType()), parameter.element());
    };
  }

  private static String identifier(String name) {
    return Stream.of(Dialect.values()).anyMatch(dialect -> Builtins.isReserved(name, dialect))
        ? '"' + name + '"'
        : name;
  }
}
