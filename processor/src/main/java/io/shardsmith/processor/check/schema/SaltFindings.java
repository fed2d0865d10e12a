package io.shardsmith.processor.check.schema;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Distribution;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Tag;
import java.util.List;
import java.util.Set;

/** The wording for what salting a key would make wrong. */
public final class SaltFindings {
  private static final String REMOVE = "or remove @Saltable";
  private static final Set<Tag> ABOUT_BEING_TOGETHER =
      Set.of(
          Tag.NOT_COLOCATED,
          Tag.CANNOT_MERGE,
          Tag.SHARD_KEY_UPDATE,
          Tag.UNENFORCEABLE_UNIQUE,
          Tag.UNENFORCEABLE_FOREIGN_KEY);

  private SaltFindings() {}

  public static Finding colocated() {
    return Finding.error(Tag.COLOCATION_MISMATCH, "a saltable entity cannot be colocated")
        .withNote("the rows of a salted key leave the node of their parent")
        .withHelp("remove @Colocate")
        .withHelp(REMOVE);
  }

  public static Finding childOfKey(String parent, List<Column> keyAndIds) {
    return Finding.error(
            Tag.COLOCATION_MISMATCH,
            parent + " is saltable, so only its single rows can be followed")
        .withNote("the rows of a salted key are on several nodes")
        .withHelp(
            "give this entity @ShardKey components with the types of "
                + names(keyAndIds, ", ")
                + ", in that order")
        .withHelp("or remove @Colocate");
  }

  public static Finding ranged() {
    return Finding.error(Tag.POOR_SHARD_KEY, "a range-placed key cannot be salted")
        .withNote("its token is its place in the order, which leaves no room for a sub-key")
        .withHelp("remove @RangePlaced")
        .withHelp(REMOVE);
  }

  public static Finding routedId() {
    return Finding.error(Tag.INVALID_ENTITY, "a saltable entity cannot have a routed id")
        .withNote("a routed id holds its row's token, and here the token comes from the id")
        .withHelp("remove routed = true, and put a @GlobalIndex on the id to find a row by it")
        .withHelp(REMOVE);
  }

  public static Finding noId() {
    return Finding.error(Tag.INVALID_ENTITY, "each key has one row, so there is nothing to spread")
        .withHelp("add an @Id component that is not part of the shard key")
        .withHelp(REMOVE);
  }

  static Finding unhashableId(String column, String what) {
    return Finding.error(
            Tag.POOR_SHARD_KEY,
            "the id %s cannot give a sub-key, since it is %s".formatted(column, what))
        .withNote("sub-keys are hashes, so equal ids need equal bytes")
        .withHelp("give it another type")
        .withHelp(REMOVE);
  }

  /** Says why a statement or constraint is refused that the shard key alone would have allowed. */
  public static Finding explained(Finding refusal, String table, Distribution distribution) {
    return ABOUT_BEING_TOGETHER.contains(refusal.tag())
            && distribution instanceof Distribution.Sharded sharded
            && sharded.subKeyParts() > 0
        ? refusal.withNote(
            "%s is saltable, so only rows with the same %s are sure to share a node"
                .formatted(table, names(sharded.key(), " and ")))
        : refusal;
  }

  private static String names(List<Column> columns, String separator) {
    return columns.stream().map(Column::name).collect(joining(separator));
  }
}
