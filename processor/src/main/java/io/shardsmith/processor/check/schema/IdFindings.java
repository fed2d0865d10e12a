package io.shardsmith.processor.check.schema;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Tag;

/** The wording of what can be wrong with a {@code @GeneratedId}. */
public final class IdFindings {
  private IdFindings() {}

  public static Finding second(String first) {
    return invalid("the entity already has a @GeneratedId, " + first).withHelp("keep one of them");
  }

  public static Finding notInPrimaryKey() {
    return invalid("a @GeneratedId must be part of the primary key")
        .withHelp("also mark it @Id or @ShardKey");
  }

  public static Finding wrongType(boolean routed) {
    String types = routed ? "a UUID" : "a long or a UUID";
    return invalid((routed ? "a routed" : "a generated") + " id must be stored as " + types)
        .withHelp("use " + types + " or a record around one, without a vendor's type");
  }

  public static Finding notRoutable() {
    return invalid("a routed id must be the only @Id beside the @ShardKey")
        .withNote("it is made from the shard key, and then finds its row by itself")
        .withHelp("remove routed: a query by a shard key, or on a replicated table, needs no help");
  }

  private static Finding invalid(String problem) {
    return Finding.error(Tag.INVALID_ENTITY, problem);
  }
}
