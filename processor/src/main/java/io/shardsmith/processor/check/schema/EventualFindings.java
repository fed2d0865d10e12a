package io.shardsmith.processor.check.schema;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Tag;

/** The wording of what can be wrong with an eventual index, or with its use. */
public final class EventualFindings {
  private EventualFindings() {}

  public static Finding unique() {
    return Finding.error(Tag.UNENFORCEABLE_UNIQUE, "an eventual index cannot be unique")
        .withNote("it learns of a row only after that has committed")
        .withHelp("remove eventual or unique");
  }

  public static Finding coversButConsistent() {
    return Finding.error(Tag.INVALID_ENTITY, "only an eventual index can cover columns")
        .withHelp("add eventual = true, or remove covers");
  }

  public static Finding cannotCopy(String column) {
    return Finding.error(Tag.INVALID_ENTITY, "an eventual index cannot copy " + column)
        .withNote(
            "it copies its term, the primary key and what it covers, and those must be components without a vendor's type");
  }

  public static Finding onlyForReads() {
    return Finding.error(Tag.INVALID_REPOSITORY, "@Eventual is for a select that locks nothing")
        .withNote("the index may lack the latest rows, and this statement would pass them over")
        .withHelp("remove @Eventual, or read the keys in one method and use them in another");
  }
}
