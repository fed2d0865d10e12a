package io.shardsmith.admin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordFileTest {
  private static final String PASSWORD = Run.SECRET + " é#\"";

  @AutoClose private static final H2Node NODE = new H2Node(PASSWORD);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"%s", "%s\n", "%s\r\n", "%s\r", "\uFEFF%s\r\n", "\n \n%s\n\n", "%s\nuser: shop\n"})
  void logsInHoweverTheFileWasSaved(String form) throws IOException {
    Run run = statusWith(save(form, "UTF-8"));

    assertThat(run.status()).as(run.err()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %s    | UTF-16       | 2 | is not UTF-8 text
          abc   | UTF-16LE     | 2 | is not UTF-8 text
          %s    | windows-1252 | 2 | is not UTF-8 text
          ' '   | UTF-8        | 2 | is empty
          %70000s | UTF-8      | 2 | larger than 64 KB
          '%s ' | UTF-8        | 1 | starts or ends with white space
          "%s"  | UTF-8        | 1 | the password is in quotes
          """)
  void namesWhatIsWrongWithIt(String form, String charset, int status, String cause)
      throws IOException {
    statusWith(save(form, charset)).assertOneLine(status, cause);
  }

  @Test
  void keepsThePathOutOfItsError() {
    statusWith(folder.resolve(Run.SECRET)).assertOneLine(2, "does not exist");
    statusWith(folder).assertOneLine(2, "is a folder");
  }

  @Test
  void overridesTheLoginInTheUrl() throws IOException {
    String url = "--url=" + NODE.url() + ";USER=old;PASSWORD=old";
    Run run =
        Run.of(
            List.of(
                "status", url, "--user", H2Node.USER, "--password-file=" + save("%s", "UTF-8")));

    assertThat(run.status()).as(run.err()).isZero();
  }

  private Path save(String form, String charset) throws IOException {
    return Files.writeString(
        folder.resolve("password"), form.formatted(PASSWORD), Charset.forName(charset));
  }

  private static Run statusWith(Path file) {
    return Run.of(
        List.of("status", "--url", NODE.url(), "--user", H2Node.USER, "--password-file=" + file));
  }
}
