package io.shardsmith.tests.random;

import java.util.List;
import java.util.Optional;

/** Writes the condition that joins or correlates a new source with those before it. */
final class Links {
  private final Draft draft;
  private final Dice dice;
  private final Source added;
  private final List<Source> earlier;

  private Links(Draft draft, Source added, List<Source> earlier) {
    this.draft = draft;
    this.dice = draft.dice;
    this.added = added;
    this.earlier = earlier;
  }

  /** Safe as an operand of AND. */
  static String between(Draft draft, Source added, List<Source> earlier) {
    var links = new Links(draft, added, earlier);
    List<Source> keyed = earlier.stream().filter(Source::isKeyed).toList();
    List<Source> kin = keyed.stream().filter(source -> source.group() == added.group()).toList();
    if (!added.isKeyed() || keyed.isEmpty()) {
      return links.loose();
    }
    return kin.isEmpty() ? links.reference() : links.colocated(draft.dice.pick(kin));
  }

  private String colocated(Source kin) {
    List<Expr> key = added.key();
    String same = Expr.equal(key, kin.key());
    return draft
        .<String>choice()
        .or(24, "meet on the key", () -> dice.percent(50) ? same : Expr.equal(kin.key(), key))
        .or(3, "meet on the key", () -> same + " and " + loose())
        .or(2, "row value", () -> Expr.row(key) + " = " + Expr.row(kin.key()))
        .onlyIf(key.size() > 1)
        .or(8, "tied to the same value", () -> Expr.equal(key, draft.key()))
        .onlyIf(draft.aim == Draft.Aim.ONE && added.group() == draft.home)
        .nearMiss(3, "meet on other columns", this::loose)
        .nearMiss(2, "key meets a column", this::reference)
        .nearMiss(2, "meet on the key or other", () -> "(" + same + " or " + loose() + ")")
        .nearMiss(
            1, "keys differ", () -> Expr.row(key) + dice.pick(" <> ", " < ") + Expr.row(kin.key()))
        .nearMiss(1, "key meets itself", () -> Expr.equal(key, key))
        .nearMiss(
            1,
            "keys meet in a function",
            () -> Expr.equal(key, kin.key().stream().map(Links::disguised).toList()))
        .nearMiss(4, "meet on part of the key", () -> Expr.equal(key.subList(0, 1), kin.key()))
        .onlyIf(key.size() > 1)
        .nearMiss(4, "key parts crossed", () -> Expr.equal(key.reversed(), kin.key()))
        .onlyIf(key.size() > 1 && key.getFirst().type().comparesWith(key.getLast().type()))
        .nearMiss(3, "tied on its own", () -> KeyConditions.on(draft, added))
        .nearMiss(
            2, "tied to another value", () -> Expr.equal(key, draft.anotherKey(added.group())))
        .nearMiss(2, "keys meet through a column", () -> through(kin))
        .take();
  }

  private static Expr disguised(Expr part) {
    if (part.type().isNumeric()) {
      return part.in("%s + 1");
    }
    return part.in(part.type().isText() ? "lower(%s)" : "coalesce(%s, %s)");
  }

  private String through(Source kin) {
    List<Expr> between = referringColumns();
    return Expr.equal(added.key(), between) + " and " + Expr.equal(between, kin.key());
  }

  /** As a foreign key would: the new source's key equals some columns of the others. */
  private String reference() {
    return Expr.equal(added.key(), referringColumns());
  }

  private List<Expr> referringColumns() {
    var others = new Scalars(draft, earlier);
    return added.key().stream()
        .map(part ->
            others
                .column(type -> part.type().fits(type) || (part.type().isText() && type.isText()))
                .orElseGet(() -> draft.literal(part.type())))
        .toList();
  }

  private String loose() {
    var others = new Scalars(draft, earlier);
    for (Expr column : dice.shuffled(added.columns())) {
      Optional<Expr> peer = others.column(column.type()::comparesWith);
      if (peer.isPresent()) {
        return column.sql() + (dice.percent(85) ? " = " : " < ") + peer.get().sql();
      }
    }
    return "1 = 1";
  }
}
