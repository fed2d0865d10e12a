package io.shardsmith.processor.plan;

import io.shardsmith.processor.Golden;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * Holds the planner to its data files. In each, a line is a comment or a statement over {@link
 * Shop}, and the indented lines after a statement are what comes of it.
 */
class PlannerTest {

  @Test
  void routes() throws IOException {
    check("routing.txt", PlanText::route);
  }

  @Test
  void salting() throws IOException {
    check("salting.txt", PlanText::route);
  }

  @Test
  void letsOrdinarySqlThroughAndRefusesTheRest() throws IOException {
    check("syntax.txt", PlanText::route);
  }

  @Test
  void wordsItsFindings() throws IOException {
    check("messages.txt", PlanText::message);
  }

  @Test
  void sendsTheStatementAsWritten() throws IOException {
    check("rendering.txt", PlanText::sql);
  }

  @Test
  void describesTheResult() throws IOException {
    check("results.txt", PlanText::result);
  }

  /** The statements of a data file. */
  static List<String> statements(String name) {
    return Golden.read("plans/" + name)
        .lines()
        .filter(PlannerTest::isStatement)
        .map(PlannerTest::unescape)
        .toList();
  }

  private static boolean isStatement(String line) {
    return !line.isBlank() && !line.startsWith("#") && !line.startsWith(" ");
  }

  private static String unescape(String statement) {
    return statement.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t");
  }

  static void check(String name, Function<String, List<String>> outcome) throws IOException {
    var actual = new ArrayList<String>();
    for (String line : Golden.read("plans/" + name).lines().toList()) {
      if (!line.startsWith(" ")) {
        actual.add(line);
      }
      if (isStatement(line)) {
        outcome.apply(unescape(line)).forEach(result -> actual.add("    " + result));
      }
    }
    Golden.assertMatches("plans/" + name, String.join("\n", actual) + "\n");
  }
}
