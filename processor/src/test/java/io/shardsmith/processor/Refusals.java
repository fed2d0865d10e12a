package io.shardsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Compiles each faulty case of a data file, and compares what the user would see: the code that the
 * compiler points at, and the message.
 */
public final class Refusals {
  private static final Pattern CASE = Pattern.compile("(?ms)^=== (.*?)\n(.*?)^---\n");

  private record Case(String title, String code, JavaFileObject file) {}

  private Refusals() {}

  /**
   * Checks every case.
   *
   * @param complete makes a source file that declares {@code Shop} from a case's code
   */
  public static void assertOneErrorEach(String file, UnaryOperator<String> complete)
      throws IOException {
    List<Case> cases = new ArrayList<>();
    for (Matcher each = CASE.matcher(Golden.read(file)); each.find(); ) {
      String code = each.group(2);
      cases.add(
          new Case(
              each.group(1),
              code,
              Javac.source("c" + cases.size() + ".Shop", complete.apply(code))));
    }
    Compilation compilation = Javac.compile(cases.stream().map(Case::file).toList());

    var actual = new StringJoiner("\n");
    List<String> withoutOneError = new ArrayList<>();
    for (Case each : cases) {
      List<String> errors = new ArrayList<>();
      for (Diagnostic<? extends JavaFileObject> error : compilation.errors()) {
        if (each.file().equals(error.getSource())) {
          errors.add(shown(error));
        }
      }
      if (errors.size() != 1) {
        withoutOneError.add(each.title());
      }
      actual.add("=== " + each.title() + "\n" + each.code() + "---\n" + String.join("", errors));
    }
    Golden.assertMatches(file, actual.toString());
    assertThat(withoutOneError).isEmpty();
    assertThat(compilation.errors()).hasSameSizeAs(cases);
  }

  private static String shown(Diagnostic<? extends JavaFileObject> error) throws IOException {
    String from =
        error.getSource().getCharContent(false).toString().substring((int) error.getPosition());
    String place = from.lines().findFirst().orElseThrow();
    // javac indents every line after the first by two more spaces.
    return "at: %s\n%s\n".formatted(place, error.getMessage(Locale.ROOT).replace("\n  ", "\n"));
  }
}
