package io.shardsmith.processor;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A case without a database gets one of all its tables. */
class ModelRefusalsTest {
  private static final Pattern ENTITY = Pattern.compile("(?s)@Table\\b.*?record (\\w+)");

  @Test
  void eachMistakeGivesOneErrorAtItsPlace() throws IOException {
    Refusals.assertOneErrorEach("models/refusals.txt", code -> code + database(code));
  }

  @Test
  void whatSaltingWouldBreakIsRefused() throws IOException {
    Refusals.assertOneErrorEach("models/salting.txt", code -> code + database(code));
  }

  private static String database(String code) {
    String entities =
        ENTITY
            .matcher(code)
            .results()
            .map(found -> found.group(1) + ".class")
            .collect(joining(", "));
    return code.contains("@ShardedDatabase")
        ? ""
        : "@ShardedDatabase(entities = {" + entities + "}) interface Shop extends Database {}";
  }
}
