package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.plan.Template;
import java.util.List;

/** A statement for one node, and the rows that must be gathered for it. */
record Finish(Template sql, Gathering source) {
  MergePlan merge() {
    return new MergePlan.Finished(sql, List.of(source));
  }
}
