package io.shardsmith.tests.random;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One generated repository method.
 *
 * @param annotation what allows it to visit several nodes, if anything
 * @param outputs the columns of its result; empty for a write that returns a count
 * @param ordered the outputs, by position, whose values come in just one order
 * @param unlimited the query without its LIMIT, if ties leave open which rows pass it; else null
 * @param written the table that it changes, or null
 */
record Sample(
    int number,
    String annotation,
    String sql,
    List<Parameter> parameters,
    Shape shape,
    List<Expr> outputs,
    List<Integer> ordered,
    String unlimited,
    Table written,
    Set<String> constructs,
    Set<Rule> rules) {
  static final Pattern PARAMETER = Pattern.compile(":(p\\d+)");

  enum Shape {
    LIST,
    STREAM,
    PAGE,
    COUNT
  }

  /** Promises that the unsharded database knows nothing of. */
  enum Rule {
    /** Its effect is random, so the copies of its table can only be held to each other. */
    COPIES_AGREE,
    NEVER_FANS_OUT,
    MAY_REJECT_NULL_KEY
  }

  String name() {
    return "q" + number;
  }

  /** A text of this sample with the arguments of one call written into it. */
  String inlined(String text, int call, Vendor vendor) {
    Map<String, String> literals = new HashMap<>();
    parameters.forEach(
        parameter -> literals.put(parameter.name(), parameter.literal(call, vendor)));
    return PARAMETER
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(literals.get(match.group(1))));
  }
}
