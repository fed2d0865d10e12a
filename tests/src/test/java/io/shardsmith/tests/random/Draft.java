package io.shardsmith.tests.random;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;

/** The statement that is being generated: its parameters, and the constructs that it uses. */
final class Draft {
  static final String NEAR_MISS = "near miss: ";

  /** The keys that a statement's conditions are meant to confine it to. */
  enum Aim {
    ONE,
    SEVERAL,
    ALL
  }

  final Dice dice;
  final Vendor vendor;
  final Aim aim;

  /** The group that most of its tables come from. */
  final int home;

  final List<Parameter> parameters = new ArrayList<>();
  final Set<String> constructs = new TreeSet<>();
  final Set<Sample.Rule> rules = EnumSet.noneOf(Sample.Rule.class);

  /** The uses of the statement's CTEs, by alias. */
  final List<Function<String, Source>> ctes = new ArrayList<>();

  private final List<Table> tables;
  private int missesLeft;
  private int aliases;
  private List<Expr> key;

  Draft(Dice dice, Vendor vendor, List<Table> tables) {
    this.dice = dice;
    this.vendor = vendor;
    this.tables = tables;
    aim = dice.pick(List.of(Aim.ONE, Aim.ONE, Aim.SEVERAL, Aim.SEVERAL, Aim.ALL, Aim.ALL, Aim.ALL));
    home = dice.skewed(tables.stream().filter(table -> !table.isReplicated()).toList()).group();
    missesLeft = dice.pick(List.of(0, 1, 1, 1, 2));
  }

  boolean isSaltable(int group) {
    return tables.stream().anyMatch(table -> table.group() == group && table.isSaltableRoot());
  }

  <T> Choice<T> choice() {
    return new Choice<>(this);
  }

  void note(String construct) {
    constructs.add(construct);
  }

  boolean mayMiss() {
    return missesLeft > 0;
  }

  void miss(String construct) {
    missesLeft--;
    note(NEAR_MISS + construct);
  }

  boolean hasMissed() {
    return constructs.stream().anyMatch(construct -> construct.startsWith(NEAR_MISS));
  }

  String alias() {
    return "t" + ++aliases;
  }

  Table table(int group) {
    return dice.pick(tables.stream().filter(table -> table.group() == group).toList());
  }

  Source source(int group) {
    return Source.of(table(group), alias());
  }

  int otherGroup() {
    return dice.pick(tables.stream().filter(t -> !t.isReplicated() && t.group() != home).toList())
        .group();
  }

  /** The one key of the home group that every part of the statement can be tied to. */
  List<Expr> key() {
    if (key == null) {
      key = anotherKey(home);
    }
    return key;
  }

  List<Expr> anotherKey(int group) {
    Table table = table(group);
    return valuesOf(table, table.key());
  }

  /** Parameters that mostly hold what some row has in these columns. */
  List<Expr> valuesOf(Table table, List<Table.Column> columns) {
    List<List<Object>> rows =
        perCall(() -> table.rows().isEmpty() || dice.percent(8) ? null : dice.pick(table.rows()));
    List<Expr> values = new ArrayList<>();
    for (Table.Column column : columns) {
      int position = table.columns().indexOf(column);
      List<Object> arguments =
          rows.stream().map(row -> row == null ? any(column.type()) : row.get(position)).toList();
      values.add(declare(column.type(), false, arguments));
    }
    return values;
  }

  Expr parameter(Type type) {
    return declare(type, false, perCall(() -> any(type)));
  }

  Expr nullableParameter(Type type) {
    return declare(type, false, perCall(() -> dice.percent(40) ? null : any(type)));
  }

  Expr listParameter(Type type) {
    return declare(
        type,
        true,
        perCall(() ->
            dice.several(dice.percent(25) ? 0 : 2, dice.percent(15) ? 2 : 5, () -> any(type))));
  }

  /** A count of rows, as LIMIT and OFFSET take. */
  String count(int least, int most) {
    return dice.percent(50)
        ? String.valueOf(dice.between(least, most))
        : declare(Type.INT, false, perCall(() -> dice.between(least, most))).sql();
  }

  Expr literal(Type type) {
    return new Expr(vendor.literal(any(type)), type);
  }

  Expr value(Type type) {
    return dice.percent(60) ? parameter(type) : literal(type);
  }

  private Object any(Type type) {
    return dice.skewed(type.domain());
  }

  private <T> List<T> perCall(Supplier<T> value) {
    return dice.several(Parameter.CALLS, Parameter.CALLS, value);
  }

  private Expr declare(Type type, boolean isList, List<Object> values) {
    String name = "p" + (parameters.size() + 1);
    parameters.add(new Parameter(name, type, isList, values));
    return new Expr(":" + name, type);
  }
}
