package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.CodeBlock;
import io.shardsmith.processor.plan.merge.MergePlan;
/** Writes how a read's rows from several nodes are merged. */
final class MergeCode {
  private MergeCode() {}

  /** The calls that follow {@code Select.of(...)} in the read's constant. */
  static CodeBlock suffix(MergePlan merge, StatementCode statement) {
    throw new IllegalArgumentException(merge.describe() + statement.bytes());
  }
}
