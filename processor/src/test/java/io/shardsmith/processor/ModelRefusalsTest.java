package io.shardsmith.processor;

import java.util.ArrayList;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
import static java.util.stream.Collectors.joining;
import com.google.testing.compile.Compilation;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** A case without a database gets one of all its tables. */
class ModelRefusalsTest {
  private static final Pattern ENTITY = Pattern.compile("(?s)@Table\\b.*?record (\\w+)");

  @Test
  void eachMistakeGivesOneErrorAtItsPlace() throws IOException {
    Refusals.assertOneErrorEach("models/refusals.txt", code -> code + database(code));
  }

  private static String database(String code) {
    String entities =
        ENTITY.matcher(code).results().map(found -> found.group(1) + ".class").collect(joining(", "));
    return code.contains("@ShardedDatabase")
        ? ""
        : "@ShardedDatabase(entities = {" + entities + "}) interface Shop extends Database {}";
  }
}
