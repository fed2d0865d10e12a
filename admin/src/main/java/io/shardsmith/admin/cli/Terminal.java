package io.shardsmith.admin.cli;

import static java.util.stream.Collectors.joining;

import java.io.Console;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * All that a command prints. Results go to standard output and the rest to standard error. Text
 * from a database cannot move the cursor, start a line or change its direction.
 */
final class Terminal {
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");
  private static final Pattern NOT_ASCII = Pattern.compile("[^\\n -~]");

  /** In a URL that was typed where a file or a name belongs, and that an error repeats. */
  private static final Pattern PASSWORD =
      Pattern.compile("(?i)((?:password|pwd)=)\\S+|(:/+[^\\s/:@]*:)\\S*(?=@)");

  private final boolean json;
  private final ProgressBar bar = new ProgressBar(System.err, isInteractive());

  Terminal(boolean json) {
    this.json = json;
  }

  ProgressBar progressBar() {
    return bar;
  }

  /** Prints a command's result, as JSON or as these lines. */
  void result(Object value, List<String> lines) {
    bar.close();
    if (json) {
      System.out.println(escape(NOT_ASCII, Json.of(value)));
    } else {
      print(System.out, lines);
    }
  }

  /** Prints what is about to happen, and says whether the operator agrees to it. */
  boolean agrees(List<String> plan, boolean yes) {
    bar.close();
    print(json ? System.err : System.out, plan);
    if (yes) {
      return true;
    }
    System.err.print("Go ahead? [y/N] ");
    String answer = Objects.requireNonNullElse(IO.readln(), "").strip();
    if (!isInteractive()) {
      System.err.println();
    }
    boolean agreed = answer.equalsIgnoreCase("y") || answer.equalsIgnoreCase("yes");
    if (!agreed) {
      fail("nothing was changed; answer y, or pass --yes");
    }
    return agreed;
  }

  void fail(String message) {
    String line =
        PASSWORD
            .matcher(message)
            .replaceAll("$1$2***")
            .replaceFirst(":\\n\\s*", ": ")
            .replaceAll("\\s*\\n\\s*", "; ");
    print(System.err, List.of("shardsmith: " + line));
    if (json) {
      result(Map.of("error", line), List.of());
    }
  }

  static String printable(String text) {
    return escape(UNPRINTABLE, text);
  }

  private static void print(PrintStream out, List<String> lines) {
    lines.forEach(line -> out.println(printable(line)));
  }

  private static String escape(Pattern characters, String text) {
    return characters
        .matcher(text)
        .replaceAll(
            match -> match.group().chars().mapToObj("\\\\u%04x"::formatted).collect(joining()));
  }

  private static boolean isInteractive() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }
}
