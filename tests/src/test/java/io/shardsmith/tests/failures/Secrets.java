package io.shardsmith.tests.failures;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;

/** Values that must not appear in what is printed of an error. */
final class Secrets {
  static final String TEXT = "hushhush";
  static final long NUMBER = 7_391_824_657L;

  private Secrets() {}

  /** Checks a failure's printed stack trace, which holds its causes and suppressed errors too. */
  static void assertAbsentFrom(Throwable failure) {
    var printed = new StringWriter();
    failure.printStackTrace(new PrintWriter(printed));
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      // Loggers print a driver's chained errors as well.
      if (cause instanceof SQLException first) {
        first.forEach(chained -> chained.printStackTrace(new PrintWriter(printed)));
      }
    }
    assertThat(printed.toString()).doesNotContainIgnoringCase(TEXT).doesNotContain("" + NUMBER);
  }
}
