package io.shardsmith.admin.analyze;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.analyze.Roles.Role;
import io.shardsmith.admin.analyze.Survey.Ranked;
import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.Reference;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Forms groups. It takes the table that most needs sharding, follows its best key up to whoever
 * owns the rows, and gathers every table that leads there. What is left is to be replicated.
 */
final class Grouping {
  private static final long MOST_REPLICATED_ROWS = 100_000;
  private static final long FEWEST_ROWS_OF_A_LOG = 100;

  private static final Comparator<Survey> NEEDIEST_FIRST =
      Comparator.comparing((Survey it) -> !belongsToSomeone(it))
          .thenComparing(it -> !isLog(it))
          .thenComparingLong(it -> -it.size().rows());

  private final Map<String, Survey> tables = new LinkedHashMap<>();
  private final Roles roles;
  private final Map<String, Member> members = new LinkedHashMap<>();
  private final Set<String> neededByMembers = new HashSet<>();

  /** A column, and the table that has it. */
  record Root(Survey table, ColumnShape key) {}

  /** A sharded table's group, and its own way to the group's key. */
  record Member(Root root, KeyPath path) {}

  private Grouping(List<Survey> surveys, Roles roles) {
    surveys.forEach(survey -> tables.put(survey.name(), survey));
    this.roles = roles;
  }

  /** The sharded tables by name, group by group, each after the one that it hangs from. */
  static Map<String, Member> of(List<Survey> surveys, Roles roles, @Nullable Root chosen) {
    var grouping = new Grouping(surveys, roles);
    if (chosen != null) {
      grouping.form(grouping.origin(chosen, new HashSet<>()));
    }
    for (Survey table :
        surveys.stream().filter(it -> !it.ranked().isEmpty()).sorted(NEEDIEST_FIRST).toList()) {
      if (!grouping.members.containsKey(table.name())
          && (grouping.members.isEmpty() || grouping.needsSharding(table))) {
        grouping.form(grouping.ownerOf(table));
      }
    }
    return grouping.members;
  }

  private static boolean belongsToSomeone(Survey table) {
    Ranked best = table.ranked().getFirst();
    return !best.isPoor() && best.role().compareTo(Role.PERSON) <= 0;
  }

  private static boolean isLog(Survey table) {
    return Roles.birthOf(table.shape()).isPresent() && table.size().rows() >= FEWEST_ROWS_OF_A_LOG;
  }

  private boolean needsSharding(Survey table) {
    return table.size().rows() > MOST_REPLICATED_ROWS
        || (isLog(table) && !neededByMembers.contains(table.name()));
  }

  private Root ownerOf(Survey table) {
    var visited = new HashSet<String>();
    Root root = origin(new Root(table, table.ranked().getFirst().column()), visited);
    while (true) {
      Ranked best = root.table().ranked().getFirst();
      Root above = origin(new Root(root.table(), best.column()), visited);
      if (best.isPoor() || !best.role().owns() || above.equals(root)) {
        return root;
      }
      root = above;
    }
  }

  /** The column that this one's values come from, such as a customer's id for an order's. */
  private Root origin(Root start, Set<String> visited) {
    visited.add(start.table().name());
    return roles
        .referenceOf(start.table().shape(), start.key())
        .filter(it -> !visited.contains(it.target()) && !members.containsKey(it.target()))
        .flatMap(reference -> {
          Survey target = requireNonNull(tables.get(reference.target()));
          return target
              .shape()
              .column(reference.targetColumns().getFirst())
              .flatMap(target::rankOf)
              .map(column -> origin(new Root(target, column.column()), visited));
        })
        .orElse(start);
  }

  private void form(Root root) {
    add(root.table(), new Member(root, KeyPath.own(root.key())));
    // A table takes the key from another only if it does not have it.
    boolean grown = true;
    while (grown) {
      grown = gather(root, this::ownKey) || gather(root, this::inheritedKey);
    }
  }

  private boolean gather(Root root, BiFunction<Root, Survey, Optional<KeyPath>> way) {
    int before = members.size();
    for (Survey table : tables.values()) {
      if (!members.containsKey(table.name())) {
        way.apply(root, table).ifPresent(path -> add(table, new Member(root, path)));
      }
    }
    return members.size() > before;
  }

  private void add(Survey table, Member member) {
    members.put(table.name(), member);
    roles.references(table.shape()).forEach(reference -> neededByMembers.add(reference.target()));
  }

  private Optional<KeyPath> ownKey(Root root, Survey table) {
    List<Reference> references = roles.references(table.shape());
    return table.ranked().stream()
        .filter(it -> it.candidate().nullShare() <= Spread.MOST_NULLS)
        .map(Ranked::column)
        .filter(column ->
            isNamesake(root.key(), column)
                || references.stream().anyMatch(it -> leadsToKey(root, it, column)))
        .findFirst()
        .map(KeyPath::own);
  }

  private static boolean isNamesake(ColumnShape key, ColumnShape column) {
    return !Roles.stemOf(key).isEmpty()
        && key.name().equals(column.name())
        && Roles.areAlike(key, column);
  }

  private boolean leadsToKey(Root root, Reference reference, ColumnShape column) {
    int position = reference.columns().indexOf(column);
    return position >= 0
        && pathIn(root, reference.target())
            .filter(KeyPath::isOwn)
            .filter(
                it -> it.column().name().equalsIgnoreCase(reference.targetColumns().get(position)))
            .isPresent();
  }

  private Optional<KeyPath> inheritedKey(Root root, Survey table) {
    return roles.references(table.shape()).stream()
        .filter(reference -> reference.columns().stream().allMatch(table::isFilled))
        .flatMap(reference ->
            pathIn(root, reference.target())
                .map(path ->
                    path.behind(
                        new KeyPath.Hop(
                            reference, requireNonNull(tables.get(reference.target())).shape())))
                .stream())
        .min(Comparator.comparingInt(path -> path.hops().size()));
  }

  private Optional<KeyPath> pathIn(Root root, String table) {
    return Optional.ofNullable(members.get(table))
        .filter(member -> member.root().equals(root))
        .map(Member::path);
  }
}
