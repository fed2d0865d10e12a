package io.shardsmith.admin.analyze;

import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.Reference;
import io.shardsmith.admin.shape.TableShape;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What tables and columns are for, as far as their keys, types and names tell. */
final class Roles {
  private static final Pattern TENANT =
      Pattern.compile(
          "(tenant|org|organi[sz]ation|company|workspace|account|merchant|team)s?|companies");
  private static final Pattern PERSON = Pattern.compile("(app)?(customer|user|client|member)s?");
  private static final Pattern NOT_A_BIRTH =
      Pattern.compile("(?i)updat|modif|chang|delet|expir|birth|due|last");

  private final Map<String, TableShape> tables = new HashMap<>();
  private final Map<String, TableShape> byStem = new HashMap<>();
  private final Set<String> referenced = new HashSet<>();

  /** How likely a column is to be the one that queries name. The most likely comes first. */
  enum Role {
    TENANT,
    PERSON,
    /** It names a row of a table that grows, as an order's lines name it. */
    PARENT,
    REFERENCED_ID,
    REFERENCE,
    ID,
    OTHER;

    /** Whether the rows belong to what it names. */
    boolean owns() {
      return compareTo(PARENT) <= 0;
    }
  }

  Roles(List<TableShape> all) {
    all.forEach(table -> tables.put(table.name(), table));
    all.forEach(table -> byStem.put(plain(table.name()), table));
    all.forEach(table -> references(table).forEach(it -> referenced.add(it.target())));
  }

  /** Its foreign keys, and then those that only a name such as {@code customer_id} suggests. */
  List<Reference> references(TableShape table) {
    Stream<Reference> suggested =
        table.columns().stream()
            .filter(column ->
                table.references().stream().noneMatch(it -> it.columns().contains(column)))
            .flatMap(column -> suggestedBy(table, column).stream());
    return Stream.concat(table.references().stream(), suggested)
        .filter(reference -> tables.containsKey(reference.target()))
        .toList();
  }

  /** The reference to another table that is this column alone. */
  Optional<Reference> referenceOf(TableShape table, ColumnShape column) {
    return references(table).stream()
        .filter(it -> it.columns().equals(List.of(column)) && !it.target().equals(table.name()))
        .findFirst();
  }

  Role of(TableShape table, ColumnShape column) {
    Optional<TableShape> target = referenceOf(table, column).map(it -> tables.get(it.target()));
    boolean isId = table.primaryKey().equals(List.of(column));
    String named =
        target.map(it -> plain(it.name())).orElse(isId ? plain(table.name()) : stemOf(column));
    if (TENANT.matcher(named).matches()) {
      return Role.TENANT;
    }
    if (PERSON.matcher(named).matches()) {
      return Role.PERSON;
    }
    if (target.isPresent()) {
      return birthOf(target.get()).isPresent() ? Role.PARENT : Role.REFERENCE;
    }
    return !isId ? Role.OTHER : referenced.contains(table.name()) ? Role.REFERENCED_ID : Role.ID;
  }

  /** The column that says when each row came about. */
  static Optional<ColumnShape> birthOf(TableShape table) {
    return table.columns().stream()
        .filter(column -> isTime(column) && !NOT_A_BIRTH.matcher(column.name()).find())
        .filter(column -> !column.nullable() || saysCreated(column))
        .min(Comparator.comparing(column -> !saysCreated(column)));
  }

  static boolean isTime(ColumnShape column) {
    return column.type() == SqlType.DATE
        || column.type() == SqlType.TIMESTAMP
        || column.type() == SqlType.INSTANT;
  }

  /** Amounts and times of day could be keys too, but nobody looks rows up by them. */
  static boolean canBeKey(ColumnShape column) {
    return switch (column.type()) {
      case SMALLINT, INTEGER, BIGINT, TEXT, UUID, DATE, TIMESTAMP, INSTANT -> true;
      case DECIMAL -> column.scale() == 0 && column.size() > 0 && column.size() <= 65;
      case BINARY -> column.size() > 0 && column.size() <= Values.LONGEST;
      case null, default -> false;
    };
  }

  /** The {@code customer} of {@code customer_id}; nothing for any other kind of name. */
  static String stemOf(ColumnShape column) {
    return column.name().matches(".+(_id|_ID|Id|ID|_uuid)")
        ? plain(column.name()).replaceFirst("(?<=.)(uu)?id$", "")
        : "";
  }

  static boolean areAlike(ColumnShape one, ColumnShape other) {
    Set<SqlType> whole = Set.of(SqlType.SMALLINT, SqlType.INTEGER, SqlType.BIGINT);
    SqlType first = one.type();
    SqlType second = other.type();
    return first != null
        && second != null
        && (first == second || (whole.contains(first) && whole.contains(second)));
  }

  private Optional<Reference> suggestedBy(TableShape table, ColumnShape column) {
    String stem = stemOf(column);
    return Stream.of(stem, stem + "s", stem + "es", stem.replaceFirst("y$", "ies"))
        .flatMap(name -> Stream.ofNullable(stem.isEmpty() ? null : byStem.get(name)))
        .filter(target -> !target.equals(table) && target.primaryKey().size() == 1)
        .filter(target -> areAlike(column, target.primaryKey().getFirst()))
        .findFirst()
        .map(target ->
            new Reference(
                List.of(column),
                target.name(),
                List.of(target.primaryKey().getFirst().name()),
                false));
  }

  private static boolean saysCreated(ColumnShape column) {
    return plain(column.name()).contains("creat");
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "");
  }
}
