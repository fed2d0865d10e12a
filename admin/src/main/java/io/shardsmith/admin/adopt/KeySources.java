package io.shardsmith.admin.adopt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.adopt.Migration.Phase;
import io.shardsmith.admin.adopt.PlainTable.Reference;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Gives a child table that lacks its shard key the key of the row that it refers to. */
final class KeySources {
  private final Surveyor.Subject subject;
  private final PlainSql sql;

  /** By table, with parents first. */
  private final Map<String, Reference> sources = new LinkedHashMap<>();

  KeySources(Surveyor.Subject subject) {
    this.subject = subject;
    this.sql = subject.sql();
    int found;
    do {
      found = sources.size();
      for (Table table : subject.tables().values()) {
        if (!hasKey(table)) {
          findSource(table).ifPresent(source -> sources.put(table.name(), source));
        }
      }
    } while (sources.size() > found);
  }

  /** Whether the table has its whole key, or gets it. */
  boolean hasKey(Table table) {
    return lackedBy(table).isEmpty() || sources.containsKey(table.name());
  }

  boolean fills(Table table, String column) {
    return sources.containsKey(table.name()) && lackedBy(table).contains(column);
  }

  /** An expression for one part of a row's key, as it is once the migration has run. */
  String partOf(Table table, String row, int part) {
    String column = table.shardKey().get(part).name();
    String own = row + "." + sql.name(column);
    if (!fills(table, column)) {
      return own;
    }
    Reference source = requireNonNull(sources.get(table.name()));
    String parent = row + "p";
    String inherited =
        "(select %s from %s %s where %s)"
            .formatted(
                partOf(targetOf(source), parent, part),
                sql.name(source.target()),
                parent,
                joined(source, row, parent));
    return plain(table).column(column).isPresent()
        ? "coalesce(" + own + ", " + inherited + ")"
        : inherited;
  }

  /** The condition that one row refers to the other. */
  String joined(Reference reference, String row, String parent) {
    return IntStream.range(0, reference.columns().size())
        .mapToObj(i ->
            "%s.%s = %s.%s"
                .formatted(
                    parent,
                    sql.name(reference.targetColumns().get(i)),
                    row,
                    sql.name(reference.columns().get(i))))
        .collect(joining(" and "));
  }

  /** Adds the statements. A trigger fills the rows that are written meanwhile, and afterwards. */
  void fill() {
    sources.forEach((name, source) -> fill(requireNonNull(subject.tables().get(name)), source));
  }

  private void fill(Table table, Reference source) {
    Migration migration = subject.migration();
    PlainTable plain = plain(table);
    var ddl = new ModelledDdl(sql.vendor, table);
    List<String> lacked = lackedBy(table);
    var inherited = new LinkedHashMap<String, String>();
    for (String column : lacked) {
      int part = Surveyor.namesOf(table.shardKey()).indexOf(column);
      inherited.put(column, targetOf(source).shardKey().get(part).name());
      boolean missing = plain.column(column).isEmpty();
      migration.closes(
          table.name(),
          "shard key " + column + (missing ? " is missing" : " allows null"),
          "fills it from " + source.target() + ", with a trigger for writers that leave it out");
      if (missing) {
        migration.add(
            Phase.COLUMNS,
            sql.alter(table.name(), "add column " + sql.name(column) + " " + ddl.typeOf(column)));
      }
    }
    migration.add(Phase.KEY_VALUES, Triggers.of(sql).inherit(source, inherited));
    table.shardKey().stream()
        .filter(column -> lacked.contains(column.name()))
        .forEach(column -> migration.add(Phase.KEY_VALUES, sql.awaitTrigger(table.name(), column)));
    String row = sql.name(table.name());
    inherited.forEach((column, parentColumn) -> {
      String update =
          "update %s set %s = (select p.%s from %s p where %s)%s where %2$s is null"
              .formatted(
                  row,
                  sql.name(column),
                  sql.name(parentColumn),
                  sql.name(source.target()),
                  joined(source, row, "p"),
                  plain.keepingTimestamps(sql));
      migration.add(
          Phase.KEY_VALUES, plain.primaryKey().isPresent() ? sql.inBatches(plain, update) : update);
      migration.add(Phase.KEY_VALUES, sql.requireValue(plain, column, ddl.typeOf(column)));
    });
  }

  /** A column of the foreign key itself cannot be filled through it. */
  private Optional<Reference> findSource(Table table) {
    return plain(table).references().stream()
        .filter(it -> Collections.disjoint(it.columns(), lackedBy(table)))
        .filter(it -> {
          Table target = subject.tables().get(it.target());
          return target != null && Objects.equals(target.group(), table.group()) && hasKey(target);
        })
        .filter(it -> it.columns().stream().noneMatch(column -> hasNulls(table, column)))
        .findFirst();
  }

  private boolean hasNulls(Table table, String column) {
    return !plain(table).requires(column)
        && subject.anyRow(sql.name(table.name()) + " where " + sql.name(column) + " is null");
  }

  private List<String> lackedBy(Table table) {
    return Surveyor.namesOf(table.shardKey()).stream()
        .filter(column -> !plain(table).requires(column))
        .toList();
  }

  private Table targetOf(Reference reference) {
    return requireNonNull(subject.tables().get(reference.target()));
  }

  private PlainTable plain(Table table) {
    return subject.schema().table(table.name());
  }
}
