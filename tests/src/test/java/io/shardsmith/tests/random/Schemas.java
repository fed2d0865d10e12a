package io.shardsmith.tests.random;

import io.shardsmith.tests.random.Table.Column;
import io.shardsmith.tests.random.Table.Index;
import io.shardsmith.tests.random.Table.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes random tables and fills them. */
final class Schemas {
  private static final List<Type> KEY_TYPES =
      List.of(Type.LONG, Type.CODE, Type.INT, Type.LONG, Type.UUID, Type.DECIMAL, Type.DATE);
  private static final List<Type> TERM_TYPES =
      List.of(Type.CODE, Type.LONG, Type.CODE, Type.INT, Type.UUID, Type.DATE, Type.DECIMAL);
  private static final List<Type> PLAIN_TYPES =
      Stream.of(Type.values()).filter(type -> type != Type.CODE && type != Type.NUMBER).toList();

  private final Dice dice;
  private final List<List<Type>> keys;

  /** The keys that the tables of the current group draw from, so that they meet often. */
  private List<List<Object>> keysInUse = List.of();

  private Schemas(Dice dice) {
    this.dice = dice;
    // Every schema has a simple key, a composite one and one of text.
    Type other = dice.pick(KEY_TYPES);
    keys =
        List.of(
            List.of(dice.pick(List.of(Type.LONG, Type.INT))),
            dice.shuffled(List.of(dice.skewed(KEY_TYPES), dice.pick(KEY_TYPES))),
            List.of(dice.percent(60) ? Type.CODE : other));
  }

  static List<Table> random(Dice dice) {
    return new Schemas(dice).tables();
  }

  private List<Table> tables() {
    List<Table> tables = new ArrayList<>();
    for (int group = 0; group < keys.size(); group++) {
      List<String> members = new ArrayList<>();
      List<Type> types = keys.get(group);
      keysInUse =
          dice.several(
              12, 16, () -> types.stream().map(type -> dice.skewed(type.domain())).toList());
      for (int i = dice.between(group == 0 ? 2 : 1, 3); i > 0; i--) {
        String name = "" + (char) ('x' + group) + (members.size() + 1);
        tables.add(sharded(name, group, members.isEmpty() ? null : members.getLast()));
        members.add(name);
      }
    }
    tables.add(replicated("r1"));
    tables.add(replicated("r2"));
    return tables;
  }

  private Table sharded(String name, int group, String parent) {
    List<Column> columns = new ArrayList<>();
    String keyName = dice.percent(75) ? "k" : "owner";
    for (Type type : keys.get(group)) {
      columns.add(new Column(keyName + (columns.size() + 1), type, Role.KEY));
    }
    if (parent != null || dice.percent(50)) {
      columns.add(new Column("id", Type.INT, Role.ID));
    }
    columns.addAll(plainColumns());
    List<Index> indexes = dice.percent(60) ? indexes(columns) : List.of();
    int size = parent != null && dice.percent(5) ? 0 : dice.between(14, 30);
    return filled(new Table(name, group, parent, columns, indexes, List.of()), size);
  }

  private Table replicated(String name) {
    List<Column> columns = new ArrayList<>(List.of(new Column("id", Type.INT, Role.ID)));
    columns.addAll(plainColumns());
    var table = new Table(name, Table.REPLICATED, null, columns, List.of(), List.of());
    return filled(table, dice.between(6, 12));
  }

  /** Among them is one for each type of key, so that any table can refer to any other. */
  private List<Column> plainColumns() {
    Set<Type> types = new LinkedHashSet<>(List.of(Type.INT, Type.LONG, Type.TEXT));
    keys.forEach(key -> key.forEach(type -> types.add(type == Type.CODE ? Type.TEXT : type)));
    types.addAll(dice.several(3, 5, () -> dice.pick(PLAIN_TYPES)));
    return types.stream()
        .map(type ->
            new Column(
                "v" + type.name().toLowerCase(Locale.ROOT),
                type,
                dice.percent(70) ? Role.NULLABLE : Role.REQUIRED))
        .toList();
  }

  private List<Index> indexes(List<Column> columns) {
    List<Index> indexes = new ArrayList<>();
    for (int i = dice.between(1, 2); i > 0; i--) {
      List<Column> term = new ArrayList<>();
      for (int parts = dice.percent(25) ? 2 : 1; parts > 0; parts--) {
        term.add(new Column("term" + i + parts, dice.pick(TERM_TYPES), Role.NULLABLE));
      }
      columns.addAll(term);
      indexes.add(new Index(term, dice.percent(40)));
    }
    return indexes;
  }

  /** Draws rows, dropping a repeated primary key and blanking a repeated unique term. */
  private Table filled(Table table, int draws) {
    Map<List<Object>, List<Object>> rows = new LinkedHashMap<>();
    Set<List<Object>> takenTerms = new HashSet<>();
    for (int i = 0; i < draws; i++) {
      List<Object> row = new ArrayList<>(table.isReplicated() ? List.of() : dice.pick(keysInUse));
      table.columns().stream().skip(row.size()).map(this::value).forEach(row::add);
      for (Index index : table.indexes()) {
        int first = table.columns().indexOf(index.term().getFirst());
        var term = new ArrayList<>(row.subList(first, first + index.term().size()));
        if (index.unique() && !takenTerms.add(List.of(first, term))) {
          row.set(first, null);
        }
      }
      rows.putIfAbsent(List.copyOf(row.subList(0, table.primaryKey().size())), row);
    }
    return new Table(
        table.name(),
        table.group(),
        table.parent(),
        table.columns(),
        table.indexes(),
        List.copyOf(rows.values()));
  }

  private Object value(Column column) {
    List<Object> domain = column.type().domain();
    return switch (column.role()) {
      case ID -> dice.pick(domain);
      case KEY, REQUIRED -> dice.skewed(domain);
      case NULLABLE -> dice.percent(20) ? null : dice.skewed(domain);
    };
  }
}
