package io.shardsmith.admin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** What the command did, run in this process. */
record Run(int status, String out, String err) {
  static final String SECRET = "hunter2";
  private static final ScopedValue<OutputStream> OUT = ScopedValue.newInstance();
  private static final ScopedValue<OutputStream> ERR = ScopedValue.newInstance();

  static {
    System.setOut(routed(OUT, System.out));
    System.setErr(routed(ERR, System.err));
  }

  static Run of(String line) {
    return of(List.of(line.split(" ")));
  }

  static Run of(List<String> arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        ScopedValue.where(OUT, out)
            .where(ERR, err)
            .call(() -> Main.run(arguments.toArray(String[]::new)));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Lets several commands run at once, since a connection that fails takes a second. */
  private static PrintStream routed(ScopedValue<OutputStream> capture, PrintStream otherwise) {
    var router =
        new OutputStream() {
          @Override
          public void write(int oneByte) throws IOException {
            capture.orElse(otherwise).write(oneByte);
          }
        };
    return new PrintStream(router, true, UTF_8);
  }

  void assertOneLine(int expectedStatus, String cause) {
    assertThat(err)
        .hasLineCount(1)
        .startsWith("shardsmith: ")
        .contains(cause)
        .doesNotContain(SECRET, "Exception");
    assertThat(out).isEmpty();
    assertThat(status).as(err).isEqualTo(expectedStatus);
  }
}
