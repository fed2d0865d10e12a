package io.shardsmith.jooq;

import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Param;
import org.jooq.impl.DSL;
import org.jooq.impl.QOM;

/** Writes the conditions that are allowed, and refuses every other. */
final class Conditions {
  private final Output sql;
  private final Operands operands;
  private final Patterns patterns;

  Conditions(Output sql) {
    this.sql = sql;
    this.operands = new Operands(sql);
    this.patterns = new Patterns(sql, operands);
  }

  void writeWhole(Condition condition) {
    if (isAbsent(condition)) {
      sql.text("true");
    } else {
      write(condition);
    }
  }

  private void write(Condition condition) {
    sql.countPart();
    switch (condition) {
      case QOM.And _ -> combine(condition, QOM.And.class, " and ");
      case QOM.Or _ -> combine(condition, QOM.Or.class, " or ");
      case QOM.Not not -> sql.enclose("not (", () -> write(not.$condition()));
      case QOM.True _ -> sql.text("true");
      case QOM.False _ -> sql.text("false");
      case QOM.FieldCondition flag -> operands.write(flag.$field());
      case QOM.Eq<?> test -> compare(test.$arg1(), " = ", test.$arg2());
      case QOM.Ne<?> test -> compare(test.$arg1(), " <> ", test.$arg2());
      case QOM.Lt<?> test -> compare(test.$arg1(), " < ", test.$arg2());
      case QOM.Le<?> test -> compare(test.$arg1(), " <= ", test.$arg2());
      case QOM.Gt<?> test -> compare(test.$arg1(), " > ", test.$arg2());
      case QOM.Ge<?> test -> compare(test.$arg1(), " >= ", test.$arg2());
      case QOM.IsNotDistinctFrom<?> test -> same(test.$arg1(), test.$arg2());
      case QOM.IsDistinctFrom<?> test ->
          sql.enclose("not (", () -> same(test.$arg1(), test.$arg2()));
      case QOM.IsNull test -> postfix(test.$field(), " is null");
      case QOM.IsNotNull test -> postfix(test.$field(), " is not null");
      case QOM.InList<?> test -> in(test.$field(), test.$list(), false);
      case QOM.NotInList<?> test -> in(test.$field(), test.$list(), true);
      case QOM.Between<?> test when !test.$symmetric() -> between(test);
      case null -> throw sql.notAllowed(null);
      default -> patterns.write(condition);
    }
  }

  /** Flattens a chain of one operator, which jOOQ nests as deep as it is long. */
  private void combine(
      Condition chain, Class<? extends QOM.CombinedCondition<?>> operator, String separator) {
    List<Condition> terms = new ArrayList<>();
    Deque<Condition> pending = new ArrayDeque<>(List.of(chain));
    while (!pending.isEmpty()) {
      Condition next = pending.pop();
      if (operator.isInstance(next)) {
        sql.countPart();
        pending.push(operator.cast(next).$arg2());
        pending.push(operator.cast(next).$arg1());
      } else if (!isAbsent(next)) {
        terms.add(next);
      }
    }
    sql.enclose("(", () -> sql.join(terms, separator, this::write));
  }

  private void compare(Field<?> left, String operator, Field<?> right) {
    operands.write(left, right);
    sql.text(operator);
    operands.write(right, left);
  }

  private void same(Field<?> left, Field<?> right) {
    operands.write(left, right);
    sql.text(" is not distinct from ", " <=> ");
    operands.write(right, left);
  }

  private void postfix(Field<?> operand, String operator) {
    operands.write(operand);
    sql.text(operator);
  }

  private void in(Field<?> operand, List<? extends Field<?>> list, boolean negated) {
    postfix(operand, " ");
    List<StoredValue> values = new ArrayList<>();
    for (Field<?> member : list) {
      if (!(member instanceof Param<?> param)) {
        throw sql.notAllowed(member);
      }
      values.add(operands.valueOf(param, operand));
    }
    StoredValue first = values.isEmpty() ? operands.nullFor(operand) : values.getFirst();
    if (values.stream().anyMatch(value -> value.type() != first.type())) {
      throw sql.scope().refusal("the values of one in(...) must have one type");
    }
    List<SqlType> types = List.of(first.type());
    sql.add(
        new InList(
            types, values.stream().map(StoredValue::value).toList(), negated, first.inferred()));
  }

  private <T> void between(QOM.Between<T> test) {
    Field<T> operand = test.$arg1();
    // jOOQ's model does not say whether this is `not between`; only equality tells.
    sql.enclose(
        "(",
        () -> {
          compare(operand, " >= ", test.$arg2());
          sql.text(" and ");
          compare(operand, " <= ", test.$arg3());
        });
    if (test.equals(operand.notBetween(test.$arg2(), test.$arg3()))) {
      sql.text(" = false");
    } else if (!test.equals(operand.between(test.$arg2(), test.$arg3()))) {
      throw sql.notAllowed(test);
    }
  }

  @SuppressWarnings("ReferenceEquality") // It is a singleton, and equals() would render both.
  private static boolean isAbsent(Condition condition) {
    return condition == DSL.noCondition();
  }
}
