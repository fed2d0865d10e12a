package io.shardsmith.processor.plan.merge;

import java.util.List;
import io.shardsmith.processor.plan.Template;
/** A statement for one node, and the rows that must be gathered for it. */
record Finish(Template sql, Gathering source) {
  MergePlan merge() {
    return new MergePlan.Finished(sql, List.of(source));
  }
}
