package io.shardsmith.admin.analyze;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.KeyCandidate;
import io.shardsmith.admin.TableAnalysis;
import io.shardsmith.admin.analyze.Grouping.Member;
import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts a table's place in words, with what it costs. */
record Advice(Map<String, Member> members) {
  private static final double EVER_GROWING = 0.9;

  TableAnalysis on(Survey table, List<KeyCandidate> candidates) {
    Member member = members.get(table.name());
    var notes = new ArrayList<String>();
    if (table.shape().primaryKey().isEmpty()) {
      notes.add("it needs a primary key");
    }
    if (member != null) {
      noteKey(table, member, candidates.getFirst(), notes);
    }
    for (Reference reference : table.shape().references()) {
      if (!isEnforceable(table, reference)) {
        notes.add(
            "its foreign key (%s) to %s may cross nodes, so it cannot stay as it is"
                .formatted(namesOf(reference.columns()), reference.target()));
      }
    }
    return new TableAnalysis(
        table.name(),
        table.size(),
        table.sampled(),
        member == null ? null : member.root().table().name(),
        member == null ? "replicate" : placeOf(table, member),
        candidates,
        List.copyOf(notes));
  }

  /** Whether both of its rows are sure to be on one node. */
  boolean isEnforceable(Survey table, Reference reference) {
    Member target = members.get(reference.target());
    Member own = members.get(table.name());
    if (target == null || own == null || !own.root().equals(target.root())) {
      return target == null;
    }
    if (!own.path().isOwn()) {
      return own.path().hops().getFirst().reference().equals(reference);
    }
    int position = reference.columns().indexOf(own.path().column());
    return position >= 0
        && target.path().isOwn()
        && reference.targetColumns().get(position).equalsIgnoreCase(target.path().column().name());
  }

  /** What a table calls the key that it takes from another. */
  static String inheritedName(Member member) {
    String name = member.path().column().name();
    return name.equalsIgnoreCase("id")
        ? member.path().hops().getLast().target().name() + "_id"
        : name;
  }

  private static String placeOf(Survey table, Member member) {
    String root = member.root().table().name();
    String key = member.path().isOwn() ? member.path().column().name() : inheritedName(member);
    return root.equals(table.name()) ? "shard by " + key : "colocate with " + root + " by " + key;
  }

  private static void noteKey(Survey table, Member member, KeyCandidate key, List<String> notes) {
    if (!member.path().isOwn()) {
      notes.add(
          "add the column %s, and fill it through %s"
              .formatted(inheritedName(member), String.join(", ", key.through())));
    }
    Double growth = key.growth();
    if (growth != null && growth >= EVER_GROWING) {
      notes.add(
          "its key grows with time, so place it by hash: by range, one node takes all new rows");
    }
    for (List<ColumnShape> unique : table.shape().uniques()) {
      if (!member.path().isOwn() || !unique.contains(member.path().column())) {
        notes.add("(%s) stays unique only with a global index".formatted(namesOf(unique)));
      }
    }
  }

  private static String namesOf(List<ColumnShape> columns) {
    return columns.stream().map(ColumnShape::name).collect(joining(", "));
  }
}
