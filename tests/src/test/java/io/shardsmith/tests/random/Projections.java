package io.shardsmith.tests.random;

import io.shardsmith.tests.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes a select over a block: its items, and any DISTINCT, grouping or window. */
final class Projections {
  private final Draft draft;
  private final Dice dice;
  private final Block block;
  private final Scalars scalars;
  private final Aggregates aggregates;
  private final int depth;
  private final List<Expr> key;

  private final List<Expr> items = new ArrayList<>();

  /** How many of the first items are the key. */
  private int keyParts;

  /** Whether the caller has fixed the items' number and types. */
  private boolean fixed;

  Projections(Draft draft, Block block, int depth) {
    this.draft = draft;
    this.dice = draft.dice;
    this.block = block;
    this.scalars = block.scalars();
    this.aggregates = new Aggregates(draft, block);
    this.depth = depth;
    this.key = block.keyed().map(Source::key).orElse(List.of());
  }

  int keyParts() {
    return keyParts;
  }

  /** A select whose rows go to the caller, or through a set operation to the caller. */
  Select outermost() {
    if (dice.percent(35)) {
      addKey();
    }
    addItems(true);
    return anyShape();
  }

  /** A select that runs once for each row outside, so that no shape of it is a wall. */
  Select nestedFreely() {
    addItems(false);
    return anyShape();
  }

  /** A select that shows the key first, and mostly keeps each key's rows apart. */
  Select nested() {
    addKey();
    addItems(false);
    return keyedShape();
  }

  /** A select of the given types, which starts with the key if they allow it. */
  Select typed(List<Type> types, boolean nested) {
    fixed = true;
    if (types.size() >= key.size() && types.subList(0, key.size()).equals(Expr.types(key))) {
      addKey();
    }
    types.stream().skip(keyParts).map(scalars::expression).forEach(items::add);
    return nested ? keyedShape() : anyShape();
  }

  private void addKey() {
    items.addAll(key);
    keyParts = key.size();
  }

  private void addItems(boolean outermost) {
    // Where equal texts differ, an outer query could tell which one stands for a group.
    Predicate<Type> shown = type -> outermost || type != Type.TEXT || !draft.vendor.foldsText();
    items.addAll(
        dice.several(
            1,
            3,
            () -> scalars.expression(scalars.column(shown).map(Expr::type).orElse(Type.INT))));
  }

  private Select anyShape() {
    return draft
        .<Select>choice()
        .or(34, this::plain)
        .or(9, "distinct", this::distinct)
        .or(14, "aggregate without group by", () -> grouped(0, 0))
        .or(12, "group by the key", () -> grouped(keyParts, 30))
        .onlyIf(keyParts > 0)
        .or(20, "group by other columns", () -> grouped(0, 60))
        .or(5, "window by the key", () -> windowed(key))
        .or(4, "window by other columns", () -> windowed(otherColumns()))
        .or(2, "distinct on", this::distinctOn)
        .onlyIf(draft.vendor.isPostgres() && !fixed && depth > 1)
        .take();
  }

  private Select keyedShape() {
    return draft
        .<Select>choice()
        .or(10, this::plain)
        .or(2, "distinct", this::distinct)
        .or(6, "group by the key", () -> grouped(keyParts, 30))
        .or(3, "window by the key", () -> windowed(key))
        .nearMiss(3, "nested grouping without the key", () -> grouped(0, 40))
        .nearMiss(1, "nested aggregate", () -> grouped(0, 0))
        .nearMiss(3, "nested window without the key", () -> windowed(otherColumns()))
        .nearMiss(
            3,
            "another column in the key's place",
            () -> dice.percent(50) ? withoutKey().plain() : withoutKey().distinct())
        .take();
  }

  private Projections withoutKey() {
    for (int i = 0; i < keyParts; i++) {
      items.set(i, scalars.expression(items.get(i).type()));
    }
    return this;
  }

  private List<Expr> otherColumns() {
    return key.size() > 1 && dice.percent(40)
        ? key.subList(0, 1)
        : dice.several(0, 1, scalars::column);
  }

  private Select plain() {
    if (depth > 0 && items.size() > keyParts && dice.percent(15)) {
      Type type = items.removeLast().type();
      items.add(new Subqueries(draft, block.sources, depth - 1).scalar(type));
    }
    List<Expr> sortKeys = dice.several(2, 2, () -> scalars.expression(scalars.column().type()));
    return select("", "", sortKeys, block.identity());
  }

  private Select distinct() {
    return select("distinct ", "", List.of(), List.of());
  }

  /** Only the columns that it is distinct on are selected, so any row may stand for the rest. */
  private Select distinctOn() {
    items.removeIf(Expr::isConstant);
    items.add(scalars.column());
    return select("distinct on (" + Expr.list(items) + ") ", "", List.of(), List.of());
  }

  /** Groups by the first items and by a share of the others, and aggregates the rest. */
  private Select grouped(int leading, int percentGrouped) {
    List<Expr> groups = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Expr item = items.get(i);
      boolean groupsBy = i < leading || (i >= keyParts && dice.percent(percentGrouped));
      Optional<Expr> aggregate =
          groupsBy || item.isConstant() ? Optional.empty() : aggregates.like(item);
      if (aggregate.isPresent()) {
        items.set(i, aggregate.get());
      } else if (!item.isConstant()) {
        groups.add(item);
      }
    }
    if (percentGrouped > 0 && (groups.isEmpty() || dice.percent(15))) {
      groups.addAll(
          key.size() > 1 && dice.percent(40) ? key.subList(0, 1) : List.of(scalars.column()));
    }
    if (!fixed) {
      items.addAll(dice.several(1, 2, aggregates::number));
    }
    String clauses = groups.isEmpty() ? "" : " group by " + grouping(groups);
    boolean aggregated = !groups.isEmpty() || !items.stream().allMatch(Expr::isConstant);
    if (aggregated && dice.percent(groups.isEmpty() ? 8 : 28)) {
      draft.note("having");
      clauses += " having " + aggregates.having();
    }
    boolean distinct = dice.percent(5);
    List<Expr> sortKeys = new ArrayList<>();
    if (aggregated && !distinct) {
      sortKeys.add(aggregates.number());
      sortKeys.addAll(groups);
    }
    return select(distinct ? "distinct " : "", clauses, sortKeys, List.of());
  }

  private String grouping(List<Expr> groups) {
    return draft
        .<String>choice()
        .or(20, () -> Expr.list(dice.shuffled(groups)))
        .or(
            3,
            "group by position",
            () ->
                groups.stream()
                    .map(g -> items.contains(g) ? "" + (items.indexOf(g) + 1) : g.sql())
                    .collect(Collectors.joining(", ")))
        .onlyIf(draft.vendor.engine() != Engine.H2)
        .nearMiss(
            2,
            "rollup",
            () ->
                dice.pick("rollup (%s)", "cube (%s)", "grouping sets ((%s), ())")
                    .formatted(Expr.list(groups)))
        .onlyIf(draft.vendor.isPostgres())
        .take();
  }

  private Select windowed(List<Expr> partition) {
    if (!fixed) {
      items.add(scalars.operand(dice.percent(70) ? Type.INT : items.getLast().type()));
    }
    if (items.size() > keyParts) {
      aggregates
          .window(items.getLast(), partition)
          .ifPresent(window -> items.set(items.size() - 1, window));
    }
    return select("", "", List.of(scalars.column()), block.identity());
  }

  private Select select(String modifier, String clauses, List<Expr> sortKeys, List<Expr> identity) {
    List<Expr> outputs = new ArrayList<>();
    List<String> list = new ArrayList<>();
    for (Expr item : items) {
      String name = "c" + (outputs.size() + 1);
      outputs.add(new Expr(name, item.type()));
      list.add(item.sql() + " as " + name);
    }
    String sql = "select " + modifier + String.join(", ", list) + block.sql() + clauses;
    return new Select(
        sql, outputs, sortKeys.stream().filter(k -> !k.isConstant()).toList(), identity);
  }
}
