package io.shardsmith.admin.cli;

import static io.shardsmith.admin.cli.Run.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.shardsmith.runtime.jdbc.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Walks the registered commands, so that a new one is held to the same manners. */
class EveryCommandTest {
  @AutoClose private static final H2Node NODE = new H2Node("right");

  private static final Map<String, CommandLine> COMMANDS = Main.commandLine().getSubcommands();
  private static final String OVERVIEW = Run.of("--help").out();

  @TempDir Path folder;

  static Stream<String> commands() {
    return COMMANDS.keySet().stream();
  }

  static Stream<String> commandsThatConnect() {
    return commands().filter(name -> specOf(name).findOption("--url") != null);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpsWithExamplesThatParse(String name) {
    Run help = Run.of(name + " --help");

    assertThat(help.status()).isZero();
    assertThat(help.out()).contains("--json", "Example:", "  shardsmith " + name);
    assertThat(OVERVIEW).containsPattern("(?m)^  " + name + " +[A-Z]");
    assertThat(specOf(name).args()).allSatisfy(it -> assertThat(it.description()).isNotEmpty());
    assertThat(examplesOf(name))
        .isNotEmpty()
        .allSatisfy(line -> Main.commandLine().parseArgs(line.toArray(String[]::new)));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void answersAWrongFlagInOneLine(String name) {
    run(name, "--pasword=" + SECRET).assertOneLine(2, "unknown flag --pasword;");
    run(name, "--password", SECRET).assertOneLine(2, "a password goes in");
    run(name, "-p" + SECRET).assertOneLine(2, "unknown flag -p;");
  }

  @ParameterizedTest
  @MethodSource("commandsThatConnect")
  void answersAWrongUrlInOneLine(String name) {
    run(name, "--url=postgres://me:" + SECRET + "@127.0.0.1/shop")
        .assertOneLine(2, "a URL starts with");
    run(name, "--url=jdbc:h2:tcp://me:" + SECRET + "@127.0.0.1/shop")
        .assertOneLine(2, "a login in its address");
  }

  @Test
  void answersAnAbsentDatabaseOrAWrongPasswordInOneLine() throws IOException {
    String absent = "--url=jdbc:h2:mem:absent;PASSWORD=" + SECRET;
    String[] wrongLogin = login(SECRET);
    Parallel.forEach(
        commandsThatConnect().toList(),
        name -> {
          run(name, wrongLogin).assertOneLine(1, "the login was refused");
          Run failed = run(name, absent, "--json");
          assertThat(failed.status()).as(name).isOne();
          assertThat(failed.err()).hasLineCount(1).doesNotContain(SECRET);
          assertThat(JsonParser.parseString(failed.out()).toString())
              .startsWith("{\"error\":")
              .contains("the database does not exist")
              .doesNotContain(SECRET);
        });
  }

  @Test
  void answersAWrongNodeNameWithTheRightOnes() throws IOException {
    List<List<String>> withNodes =
        commands()
            .flatMap(name -> examplesOf(name).stream())
            .filter(it -> it.toString().matches(".*node-\\d.*"))
            .toList();

    assertThat(withNodes).hasSizeGreaterThan(3);
    for (List<String> example : withNodes) {
      List<String> line = harmless(example);
      line.replaceAll(word -> word.replaceFirst("node-\\d+", SECRET));
      Run.of(loggedIn(line)).assertOneLine(2, "node-1");
    }
  }

  /** Each value in turn is a URL with a password, as when it lands behind the wrong flag. */
  @ParameterizedTest
  @MethodSource("commands")
  void repeatsNoPasswordThatIsOutOfPlace(String name) throws IOException {
    String stray = "jdbc:h2:mem:absent;PASSWORD=" + SECRET;
    for (List<String> example : examplesOf(name)) {
      for (int i = 1; i < example.size(); i++) {
        if (!example.get(i).startsWith("-")) {
          var line = new ArrayList<>(example);
          line.set(i, stray);
          Run run = Run.of(loggedIn(harmless(line)));
          assertThat(run.err()).as("%s", line).doesNotContain(SECRET, "Exception");
        }
      }
    }
  }

  private List<String> loggedIn(List<String> line) throws IOException {
    return specOf(line.getFirst()).findOption("--url") == null
        ? line
        : Stream.concat(line.stream(), Stream.of(login("right"))).toList();
  }

  private String[] login(String password) throws IOException {
    Path file = Files.writeString(folder.resolve("password"), password);
    return new String[] {"--url=" + NODE.url(), "--user=" + H2Node.USER, "--password-file=" + file};
  }

  /** Runs the command's first example with more arguments. */
  private Run run(String name, String... more) {
    List<String> line = harmless(examplesOf(name).getFirst());
    line.addAll(List.of(more));
    return Run.of(line);
  }

  /** An example whose databases and files are this test's own. */
  private List<String> harmless(List<String> example) {
    CommandSpec spec = specOf(example.getFirst());
    var line = new ArrayList<String>();
    for (String word : example) {
      ArgSpec flag = line.isEmpty() ? null : spec.optionsMap().get(line.getLast());
      if (flag != null && flag.type() == Path.class) {
        line.add(folder.resolve(Path.of(word).getFileName()).toString());
      } else {
        line.add(word.matches("jdbc:(?!h2:mem:).*") ? "jdbc:h2:mem:other" : word);
      }
    }
    return line;
  }

  /** The command's own lines among its examples, without their logins. */
  private static List<List<String>> examplesOf(String name) {
    return String.join("\n", specOf(name).usageMessage().footer())
        .replace("%%", "%")
        .replace("\\\n", " ")
        .lines()
        .map(
            line -> line.replaceAll(" (#|>|\\|).*| --(url|user|password-file)[ =]\\S+", "").strip())
        .filter(line -> (line + " ").startsWith("shardsmith " + name + " "))
        .map(line -> Stream.of(line.split(" +")).skip(1).toList())
        .toList();
  }

  private static CommandSpec specOf(String name) {
    return COMMANDS.get(name).getCommandSpec();
  }
}
