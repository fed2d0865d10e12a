package io.shardsmith.processor.check.schema;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.ForeignKey;
import io.shardsmith.processor.model.Tag;
import java.util.List;
import java.util.Locale;

/** The wording for keys that place rows badly, and for constraints that no node could enforce. */
public final class PlacementFindings {
  private static final String HANDLE_IN_CODE =
      "remove the @ForeignKey, and keep the rule in your code";

  private PlacementFindings() {}

  static Finding poorKey(String what, String why) {
    return Finding.error(Tag.POOR_SHARD_KEY, "a shard key cannot be " + what)
        .withNote(why)
        .withHelp("shard by a component with many distinct values, such as a customer's id");
  }

  static Finding nullableKey() {
    return Finding.error(Tag.POOR_SHARD_KEY, "a shard key cannot be nullable")
        .withNote("null belongs to no node")
        .withHelp("remove @Nullable, or shard by a component that every row has");
  }

  public static Finding keysDiffer(
      String parent, List<Column> parentKey, String child, List<Column> key) {
    return Finding.error(Tag.COLOCATION_MISMATCH, "the shard key's types differ from the parent's")
        .withNote(parent + " is sharded by " + typed(parentKey))
        .withNote(child + " is sharded by " + typed(key))
        .withHelp("give both keys the same types, in the same order");
  }

  public static Finding replicatedParent(String parent) {
    return Finding.error(
            Tag.COLOCATION_MISMATCH, parent + " is replicated, so it has no key to follow")
        .withHelp("remove @Colocate: a replicated table joins with anything");
  }

  public static Finding circle(List<String> entities) {
    return Finding.error(Tag.COLOCATION_MISMATCH, "the parents form a circle")
        .withNote(String.join(" -> ", entities) + " -> " + entities.getFirst())
        .withHelp("remove @Colocate from the entity that is the root of the group");
  }

  static Finding uniqueWithoutKey(String table, List<Column> key, List<Column> indexed) {
    return Finding.error(
            Tag.UNENFORCEABLE_UNIQUE, "no single node can keep " + named(indexed) + " unique")
        .withNote(table + " is sharded by " + named(key) + ", which this index does not hold")
        .withHelp("use @GlobalIndex(unique = true) to make it unique across all nodes")
        .withHelp("or add the shard key to the index, to make it unique for each key");
  }

  static Finding referenceFromReplicated(String target) {
    return foreignKey("every node has these rows, but only one has each row of " + target)
        .withHelp("replicate " + target + " too, or " + HANDLE_IN_CODE);
  }

  static Finding referenceToOtherGroup(String table, String target) {
    return foreignKey("%s and %s are in different groups".formatted(table, target))
        .withNote("the referenced row may be on another node")
        .withHelp("use @Colocate, replicate " + target + ", or " + HANDLE_IN_CODE);
  }

  static Finding referenceOffKey(String table, List<Column> key, List<Column> columns) {
    return foreignKey("the reference " + named(columns) + " does not start with the shard key")
        .withNote(
            table + " is sharded by " + named(key) + "; a row with another key may be elsewhere")
        .withHelp("refer to a row with the same shard key, or " + HANDLE_IN_CODE);
  }

  static Finding referenceDoesNotFit(ForeignKey key) {
    return Finding.error(
            Tag.TYPE_MISMATCH, "the foreign key does not match the primary key of " + key.target())
        .withNote("the primary key is " + typed(key.targetColumns()))
        .withNote("the foreign key is " + typed(key.columns()))
        .withHelp("name components with the same types, digits and vendor types, in that order");
  }

  private static Finding foreignKey(String problem) {
    return Finding.error(Tag.UNENFORCEABLE_FOREIGN_KEY, problem);
  }

  private static String named(List<Column> columns) {
    return columns.stream().map(Column::name).collect(joining(", ", "(", ")"));
  }

  private static String typed(List<Column> columns) {
    return columns.stream()
        .map(column -> column.name() + " " + column.type().name().toLowerCase(Locale.ROOT))
        .collect(joining(", ", "(", ")"));
  }
}
