package io.shardsmith.admin.adopt;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.adopt.PlainTable.Reference;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that one node can go on enforcing a foreign key, and widens it by the shard key. */
final class ReferenceSurvey {
  private static final String DROP_IT = "drop it, and check the reference in the application";

  private final Surveyor.Subject subject;
  private final PlainSql sql;
  private final KeySources keys;
  private final ColumnSurvey columns;

  ReferenceSurvey(Surveyor.Subject subject, KeySources keys, ColumnSurvey columns) {
    this.subject = subject;
    this.sql = subject.sql();
    this.keys = keys;
    this.columns = columns;
  }

  void check(Reference reference) {
    Table table = subject.tables().get(reference.table());
    Table target = subject.tables().get(reference.target());
    if (table == null || target == null) {
      checkOutside(reference, table, target);
    } else if (reference.acts() && !mayAct(table, target)) {
      refuse(
          reference,
          "has" + reference.actions() + ", which would change rows behind Shardsmith's back",
          "replace it with one that has no action, and change those rows in the application");
    } else if (target.group() == null) {
      checkToReplicated(reference, table, target);
    } else if (!target.group().equals(table.group())) {
      refuse(
          reference,
          "crosses from %s to group %s, so its rows may be on different nodes"
              .formatted(
                  table.group() == null ? "a replicated table" : "group " + table.group().name(),
                  target.group().name()),
          "colocate the two, make " + target.name() + " @Replicated, or " + DROP_IT);
    } else if (keys.hasKey(table) && keys.hasKey(target)) {
      checkWithinGroup(reference, table, target);
    }
  }

  /** A table outside the model stays on the first node, where a replicated one is whole too. */
  private void checkOutside(Reference reference, @Nullable Table table, @Nullable Table target) {
    String outsider = table == null ? reference.table() : reference.target();
    boolean refusedAlready =
        subject.model().tables().stream().anyMatch(it -> it.name().equals(outsider));
    if (!refusedAlready && (table != null || target != null)) {
      refuse(
          reference,
          "needs " + outsider + ", which the model lacks and only the first node would have",
          "add " + outsider + " to the model, or " + DROP_IT);
    }
  }

  /** MariaDB fires no trigger for an action, so a move would miss it. */
  private boolean mayAct(Table table, Table target) {
    return sql.vendor.dialect() != Dialect.MARIADB
        && Objects.equals(table.group(), target.group())
        && subject.globalIndexesOf(table).isEmpty();
  }

  /** Clients order their writes to a replicated table by the foreign keys that they know. */
  private void checkToReplicated(Reference reference, Table table, Table target) {
    String clause = " references " + sql.name(target.name()) + " ";
    String start = "alter table " + sql.name(table.name()) + " ";
    boolean declared =
        subject.model().tables().stream()
            .flatMap(it ->
                it.ddl().statements(sql.vendor.dialect()).stream()
                    .filter(
                        ddl -> ddl.startsWith("alter") ? ddl.startsWith(start) : it.equals(table)))
            .anyMatch(ddl -> ddl.contains(clause));
    if (table.group() != null && !declared) {
      refuse(
          reference,
          "is not in the model, so a delete from %s could fail on some nodes only"
              .formatted(target.name()),
          "declare it with @ForeignKey, or drop it");
    } else {
      replace(reference, target, reference.columns(), reference.targetColumns());
    }
  }

  private void checkWithinGroup(Reference reference, Table table, Table target) {
    var own = new ArrayList<>(reference.columns());
    var theirs = new ArrayList<>(reference.targetColumns());
    var differing = new ArrayList<String>();
    boolean crosses = false;
    for (int part = 0; part < table.shardKey().size(); part++) {
      String column = table.shardKey().get(part).name();
      String targetColumn = target.shardKey().get(part).name();
      crosses |= own.indexOf(column) != theirs.indexOf(targetColumn);
      if (!own.contains(column)) {
        own.add(column);
        theirs.add(targetColumn);
        differing.add(keys.partOf(table, "c", part) + " <> " + keys.partOf(target, "t", part));
      }
    }
    if (crosses || (!differing.isEmpty() && anyRowDiffers(reference, differing))) {
      refuse(
          reference,
          "joins rows of different shard keys, which may be on different nodes",
          DROP_IT);
    } else if (differing.isEmpty()
        && own.size() > table.shardKey().size()
        && hasOrphans(reference)) {
      refuse(
          reference,
          "does not hold for every row, as when a parent changed its shard key during the migration",
          "give those rows their parent's key; find them with select c.* from "
              + orphansOf(reference));
    } else if (!differing.isEmpty() && reference.clears()) {
      refuse(
          reference,
          "has" + reference.actions() + ", which would clear the shard key once it includes that",
          "replace it with one that has no action");
    } else {
      replace(reference, target, own, theirs);
    }
  }

  /** The migration may have added it unchecked. It has held ever since, so one look is enough. */
  private boolean hasOrphans(Reference reference) {
    return subject.schema().table(reference.table()).column(Table.TOKEN_COLUMN).isEmpty()
        && subject.anyRow(orphansOf(reference));
  }

  private String orphansOf(Reference reference) {
    return "%s c where %s and not exists (select 1 from %s t where %s)"
        .formatted(
            sql.name(reference.table()),
            reference.columns().stream()
                .map(column -> "c." + sql.name(column) + " is not null")
                .collect(joining(" and ")),
            sql.name(reference.target()),
            keys.joined(reference, "c", "t"));
  }

  private boolean anyRowDiffers(Reference reference, List<String> conditions) {
    return subject.anyRow(
        "%s c join %s t on %s where %s"
            .formatted(
                sql.name(reference.table()),
                sql.name(reference.target()),
                keys.joined(reference, "c", "t"),
                String.join(" or ", conditions)));
  }

  /** Makes it anew if it gains columns, or stands in the way of another change. */
  private void replace(Reference old, Table target, List<String> own, List<String> theirs) {
    List<String> primaryKey = Surveyor.namesOf(target.primaryKey());
    List<String> oldKey = subject.schema().table(target.name()).primaryKeyColumns();
    boolean widens = own.size() > old.columns().size();
    boolean losesKey =
        !oldKey.equals(primaryKey) && Set.copyOf(oldKey).equals(Set.copyOf(old.targetColumns()));
    List<Boolean> retyped = retyped(old.table(), old.columns());
    boolean blocksRetyping = !sql.retypesReferences() && retyped.contains(true);
    if (!sql.retypesReferences() && !retyped.equals(retyped(old.target(), old.targetColumns()))) {
      refuse(
          old,
          "would join columns of different types once they fit the model",
          "declare it with @ForeignKey, give both components one type, or drop it");
    } else if ((widens || losesKey) && !Set.copyOf(theirs).equals(Set.copyOf(primaryKey))) {
      refuse(
          old,
          "does not refer to the model's primary key of " + target.name(),
          "make it refer to " + primaryKey + ", or drop it");
    } else if (widens || losesKey) {
      List<String> ordered = primaryKey.stream().map(it -> own.get(theirs.indexOf(it))).toList();
      var successor =
          new Reference(
              old.exactName(), old.table(), ordered, old.target(), primaryKey, old.actions());
      subject
          .migration()
          .closes(
              old.table(),
              describe(old) + (widens ? " lacks the shard key" : " refers to a key that changes"),
              "puts it on " + ordered);
      if (widens && !blocksRetyping) {
        sql.replaceReference(subject.migration(), old, successor);
      } else {
        sql.dropAndAdd(subject.migration(), old, successor);
      }
    } else if (blocksRetyping) {
      sql.dropAndAdd(subject.migration(), old, old);
    }
  }

  private List<Boolean> retyped(String table, List<String> names) {
    return names.stream().map(column -> columns.retypes(table, column)).toList();
  }

  private void refuse(Reference reference, String problem, String remedy) {
    subject.migration().refuse(reference.table(), describe(reference) + " " + problem, remedy);
  }

  private static String describe(Reference reference) {
    return "foreign key %s on %s to %s"
        .formatted(reference.exactName(), reference.columns(), reference.target());
  }
}
