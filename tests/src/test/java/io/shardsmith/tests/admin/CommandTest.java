package io.shardsmith.tests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.google.gson.JsonObject;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uses the command as an operator does. */
class CommandTest {
  private static final String SECRET = "hunter2";
  private static final String HOSTILE = "a\u001b[2J\nb\u202e\"é";

  @OnEachEngine
  @Execution(CONCURRENT)
  void buildsAnIndexOnceItsDuplicatesAreGone(Databases databases) {
    Site site = Site.older(databases, 30);

    List.of(1, 2)
        .forEach(id ->
            site.node(site.nodeOf(id))
                .update("update customer set email = ? where id = ?", HOSTILE, id));

    Command blocked =
        site.command("", "build-index", "--model", Site.MODEL.toString(), "--show-values");

    assertThat(blocked.status()).as(blocked.err()).isOne();
    assertThat(blocked.out())
        .contains(
            "duplicate term in by_email (email = 'a\\u001b[2J\\u000ab\\u202e\"",
            "(id = '1')",
            "(id = '2')",
            "by_depot is ready")
        .doesNotContain("\u001b");

    site.node(site.nodeOf(2)).update("update customer set email = 'mended by hand' where id = 2");
    Command built = site.command("", "build-index", "--json");

    assertThat(built.status()).as(built.err()).isZero();
    assertThat(built.json().getAsJsonArray("indexes").get(1).toString())
        .isEqualTo(
            "{\"index\":\"by_email\",\"outcome\":\"ready\",\"rowsRead\":30,\"duplicates\":[]}");
  }

  @OnEachEngine(Engine.POSTGRESQL)
  @Execution(CONCURRENT)
  void asksBeforeItChangesDataAndHidesValues(Databases databases) {
    Site site = Site.current(databases);
    site.shop().rows().add(new Shop.Customer(123456789, HOSTILE, "x"));
    site.onEach("delete from shardsmith_index_by_email");

    Command declined = site.command("", "verify", "--repair");
    assertThat(declined.status()).isOne();
    assertThat(declined.out())
        .contains(
            "missing entry in by_email",
            "token " + site.tokenOf(123456789),
            "add the missing entries")
        .doesNotContain("123456789", "[2J");
    assertThat(declined.err()).contains("nothing was changed");
    assertThat(site.count("shardsmith_index_by_email")).isZero();

    Command agreed = site.command(" Y\r\n", "verify", "--repair", "--json", "--show-values");
    JsonObject finding =
        agreed.json().getAsJsonObject("found").getAsJsonArray("findings").get(0).getAsJsonObject();
    assertThat(agreed.status()).isZero();
    assertThat(agreed.out()).matches("[\\n -~]*").contains("\"missing_entry\": 1", "\"token\": \"");
    assertThat(finding.getAsJsonObject("term").get("email").getAsString()).isEqualTo(HOSTILE);

    assertThat(site.command("no\n", "drop-index", "by_email").status()).isOne();
    assertThat(site.command("", "status").out())
        .containsPattern("by_email +customer \\(email\\) unique +1 .* ready");
  }

  @OnEachEngine(Engine.MARIADB)
  @Execution(CONCURRENT)
  void takesAPasswordFromAFileOrTheEnvironment(Databases databases, @TempDir Path folder)
      throws IOException {
    Site site = Site.current(databases);
    String url = site.config().urls().getFirst().replaceAll("(user|password)=[^&]*&?", "");
    String user = "u" + Long.toHexString(new SecureRandom().nextLong());
    // A server's anonymous accounts would otherwise take precedence for local connections.
    String account = user + "@localhost";
    site.node(0).update("create user " + account + " identified by '" + SECRET + "'");
    try {
      site.onEach("grant all on * to " + account);
      Path file = Files.writeString(folder.resolve("password"), SECRET + "\r\n");

      assertThat(
              Command.run(
                      "status", "--url", url, "--user", user, "--password-file", file.toString())
                  .status())
          .isZero();
      Command wrong =
          Command.run(
              Map.of(
                  "SHARDSMITH_URL",
                  url,
                  "SHARDSMITH_USER",
                  user,
                  "SHARDSMITH_PASSWORD",
                  SECRET + "x"),
              "",
              "status");
      assertOneLine(wrong, 1, "the login was refused");
    } finally {
      site.node(0).update("drop user " + account);
    }
  }

  @ParameterizedTest
  @Execution(CONCURRENT)
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | unknown command                 | hunter2
          2 | unknown flag --pasword;         | status --pasword=hunter2
          2 | a password goes in              | status --password hunter2
          2 | Expected parameter for option   | status --user --url=jdbc:h2:mem:x;PASSWORD=hunter2
          2 | name a node                     | verify
          2 | a URL starts with               | status --url postgres://me:hunter2@127.0.0.1/shop
          2 | a login in its address          | status --url jdbc:h2:tcp://me:hunter2@127.0.0.1/shop
          1 | the database does not exist     | status --url jdbc:h2:./target/absent;PASSWORD=hunter2
          """)
  void answersAMistakeInOneLine(int status, String cause, String arguments) {
    assertOneLine(Command.run(arguments.split(" ")), status, cause);
    assertThat(Path.of("target/absent.mv.db")).doesNotExist();
  }

  @OnEachEngine(Engine.POSTGRESQL)
  @Execution(CONCURRENT)
  void answersAWrongLoginOrDatabaseInOneLine(Databases databases) {
    String url = databases.create().url();
    Map<String, String> nobody = Map.of("SHARDSMITH_USER", "nobody", "SHARDSMITH_PASSWORD", SECRET);

    assertOneLine(Command.run(nobody, "", "analyze", "--url", url), 1, "the login was refused");
    assertOneLine(Command.run("status", "--url", url), 1, "not a node of a cluster");
  }

  private static void assertOneLine(Command command, int status, String cause) {
    assertThat(command.err())
        .hasLineCount(1)
        .startsWith("shardsmith: ")
        .contains(cause)
        .doesNotContain(SECRET);
    assertThat(command.out()).isEmpty();
    assertThat(command.status()).isEqualTo(status);
  }
}
