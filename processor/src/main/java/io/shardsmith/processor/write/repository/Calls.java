package io.shardsmith.processor.write.repository;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.stream.Stream;

/** Lays out the arguments of a call. */
final class Calls {
  private Calls() {}

  /** In parentheses, on one line as far as they fit. */
  static CodeBlock inline(List<CodeBlock> arguments) {
    return CodeBlock.of("($L)", CodeBlock.join(arguments, ",$W"));
  }

  /** In parentheses, each on a line of its own. */
  static CodeBlock stacked(List<CodeBlock> arguments) {
    return CodeBlock.of("($>$>\n$L$<$<)", CodeBlock.join(arguments, ",\n"));
  }

  /** A call that continues a chain, on a new line. */
  static CodeBlock chained(String method, CodeBlock arguments) {
    return CodeBlock.of("$>$>\n.$L$L$<$<", method, arguments);
  }

  static CodeBlock numbers(Stream<Integer> numbers) {
    return CodeBlock.of("$L", numbers.map(String::valueOf).collect(joining(", ")));
  }
}
