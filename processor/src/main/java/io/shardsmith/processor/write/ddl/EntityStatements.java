package io.shardsmith.processor.write.ddl;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.Table;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The statements that write one entity. Their binds are the same in every dialect. */
public final class EntityStatements {
  private static final Field<Object> PLACEHOLDER = Jooq.verbatim("?");

  /** A statement, and the column whose value each placeholder takes. */
  public record Rendered(Map<Dialect, String> text, List<Column> binds) {}

  private final Table table;
  private final Optional<Column> version;
  private final List<Column> inserted;
  private final List<Column> assigned;
  private final List<Column> matched;

  public EntityStatements(Entity entity) {
    table = entity.table();
    version = entity.version().map(Component::column);
    inserted = table.withToken(table.writtenColumns());
    matched = Stream.concat(table.primaryKey().stream(), version.stream()).toList();
    assigned = table.writtenColumns().stream().filter(column -> !matched.contains(column)).toList();
  }

  public Rendered insert() {
    return rendered(
        inserted,
        (_, jooq) ->
            jooq.render(dsl ->
                dsl.insertInto(jooq.table(table.name()), jooq.fields(inserted))
                    .values(placeholders())));
  }

  public Rendered update() {
    return rendered(
        Stream.concat(assigned.stream(), matched.stream()).toList(),
        (_, jooq) -> {
          Map<Field<Object>, Field<Object>> changes = new LinkedHashMap<>();
          assigned.forEach(column -> changes.put(jooq.field(column), PLACEHOLDER));
          version
              .map(jooq::field)
              .ifPresent(field -> changes.put(field, field.plus(DSL.inline(1))));
          if (changes.isEmpty()) {
            // Nothing changes, yet the count must still say whether the row exists.
            changes.put(firstKey(jooq), firstKey(jooq));
          }
          return jooq.render(
              dsl -> dsl.update(jooq.table(table.name())).set(changes).where(matching(jooq)));
        });
  }

  public Rendered delete() {
    return rendered(
        matched,
        (_, jooq) ->
            jooq.render(dsl -> dsl.deleteFrom(jooq.table(table.name())).where(matching(jooq))));
  }

  public Rendered upsert() {
    return rendered(
        inserted, (dialect, jooq) -> dialect == Dialect.H2 ? merge() : onConflict(dialect, jooq));
  }

  /** PostgreSQL's insert of many rows from an array for each column, if their types are known. */
  public Optional<String> insertArrays() {
    if (inserted.stream().anyMatch(c -> c.vendorTypes().containsKey(Dialect.POSTGRESQL))) {
      return Optional.empty();
    }
    String unnest =
        inserted.stream()
            .map(column -> "?::" + ColumnTypes.unbounded(column.type(), Dialect.POSTGRESQL) + "[]")
            .collect(joining(", ", "unnest(", ")"));
    return Optional.of(
        "insert into %s %s select * from %s"
            .formatted(
                Dialect.POSTGRESQL.quote(table.name()),
                list(inserted, Dialect.POSTGRESQL),
                unnest));
  }

  private String onConflict(Dialect dialect, Jooq jooq) {
    Map<Field<Object>, Field<Object>> changes = new LinkedHashMap<>();
    if (dialect == Dialect.MARIADB) {
      changes.put(firstKey(jooq), keyUnlessAnotherRow());
    }
    for (Column column : table.writtenColumns()) {
      if (!table.primaryKey().contains(column)) {
        changes.put(jooq.field(column), DSL.excluded(jooq.field(column)));
      }
    }
    if (changes.isEmpty()) {
      changes.put(firstKey(jooq), DSL.excluded(firstKey(jooq)));
    }
    return jooq.render(dsl ->
        dsl.insertInto(jooq.table(table.name()), jooq.fields(inserted))
            .values(placeholders())
            .onConflict(jooq.fields(table.primaryKey()))
            .doUpdate()
            .set(changes));
  }

  /** MariaDB updates the row that any unique index finds. A null key makes that fail. */
  private Field<Object> keyUnlessAnotherRow() {
    List<String> key =
        table.primaryKey().stream().map(column -> Dialect.MARIADB.quote(column.name())).toList();
    String sameRow =
        key.stream().map(name -> name + " = values(" + name + ")").collect(joining(" and "));
    return Jooq.verbatim("if(" + sameRow + ", " + key.getFirst() + ", null)");
  }

  /** H2's own upsert. The standard MERGE that jOOQ writes leaves the parameters without types. */
  private String merge() {
    return "merge into %s %s key %s values (%s)"
        .formatted(
            Dialect.H2.quote(table.name()),
            list(inserted, Dialect.H2),
            list(table.primaryKey(), Dialect.H2),
            String.join(", ", Collections.nCopies(inserted.size(), "?")));
  }

  private Condition matching(Jooq jooq) {
    return DSL.and(matched.stream().map(column -> jooq.field(column).eq(PLACEHOLDER)).toList());
  }

  private Field<Object> firstKey(Jooq jooq) {
    return jooq.field(table.primaryKey().getFirst());
  }

  private List<Field<Object>> placeholders() {
    return Collections.nCopies(inserted.size(), PLACEHOLDER);
  }

  private static String list(List<Column> columns, Dialect dialect) {
    return columns.stream()
        .map(column -> dialect.quote(column.name()))
        .collect(joining(", ", "(", ")"));
  }

  private static Rendered rendered(List<Column> binds, BiFunction<Dialect, Jooq, String> renderer) {
    Map<Dialect, String> text = new EnumMap<>(Dialect.class);
    for (Dialect dialect : Dialect.values()) {
      text.put(dialect, renderer.apply(dialect, Jooq.of(dialect)));
    }
    return new Rendered(text, binds);
  }
}
