package io.shardsmith.processor.check.schema;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Tag;

/** The wording for mistakes in {@code @RangePlaced}. */
public final class RangeFindings {
  private static final String HASH_INSTEAD = "or remove @RangePlaced, to place the rows by hash";

  private RangeFindings() {}

  public static Finding notOnRoot() {
    return Finding.error(Tag.COLOCATION_MISMATCH, "a colocated entity is placed as its parent is")
        .withHelp("put @RangePlaced on the entity that is the root of the group");
  }

  public static Finding unorderedKey(int mostDigits) {
    return Finding.error(Tag.POOR_SHARD_KEY, "this shard key cannot be placed by range")
        .withNote("a token has 64 bits, and must keep the order of the keys")
        .withHelp(
            "shard by one integer, date or time, or by one decimal with a precision of up to "
                + mostDigits)
        .withHelp(HASH_INSTEAD);
  }

  public static Finding digitsDiffer(String root, Column key) {
    return Finding.error(Tag.COLOCATION_MISMATCH, "the shard key's digits differ from the group's")
        .withNote(root + " is placed by range, and the token of a decimal is its digits")
        .withHelp(
            "give the key @Column(precision = %d, scale = %d)"
                .formatted(key.precision(), key.scale()));
  }

  public static Finding everGrowing(String what) {
    return Finding.warning(
            Tag.POOR_SHARD_KEY, "a range-placed key that is " + what + " tends to grow")
        .withNote("every new row then goes to the node that has the last range")
        .withHelp("if new rows do not arrive in order, add @SuppressWarnings(\"PoorShardKey\")")
        .withHelp(HASH_INSTEAD);
  }

  public static Finding badSplitPoint(int position, Column key, String example) {
    return Finding.error(
            Tag.TYPE_MISMATCH,
            "split point %d is not a value that %s can hold".formatted(position, key.name()))
        .withHelp("write it as in \"" + example + "\"");
  }

  public static Finding splitPointOutOfOrder(int position) {
    return Finding.error(
            Tag.POOR_SHARD_KEY, "split point " + position + " leaves the range before it empty")
        .withHelp("list the points in ascending order, each once");
  }

  public static Finding tooManySplitPoints(int limit) {
    return Finding.error(Tag.POOR_SHARD_KEY, "there are more than " + limit + " split points")
        .withHelp("list fewer, and divide the ranges later with the split or rebalance command");
  }
}
