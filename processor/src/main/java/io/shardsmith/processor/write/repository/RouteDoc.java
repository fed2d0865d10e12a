package io.shardsmith.processor.write.repository;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.report.RouteSummary;
import java.util.ArrayList;
import java.util.List;

/** Writes the Javadoc that states a method's route. */
final class RouteDoc {
  private RouteDoc() {}

  static CodeBlock of(Operation operation) {
    RouteSummary summary = RouteSummary.of(operation);
    List<String> paragraphs = new ArrayList<>();
    paragraphs.add("Route: " + summary.route() + ", on " + summary.nodes());
    if (!summary.indexes().isEmpty()) {
      paragraphs.add("Indexes: " + String.join(", ", summary.indexes()));
    }
    summary.merge().ifPresent(merge -> paragraphs.add("Merge: " + merge));
    summary.cache().ifPresent(cache -> paragraphs.add("Cache: " + cache));
    if (summary.unchecked()) {
      paragraphs.add("Its SQL is not checked");
    }
    return CodeBlock.of(
        "$L.\n", paragraphs.stream().map(Literals::javadoc).collect(joining(".\n\n<p>")));
  }
}
