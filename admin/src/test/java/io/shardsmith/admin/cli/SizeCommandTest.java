package io.shardsmith.admin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.shardsmith.admin.Sizing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeCommandTest {
  private static final String EXPECTED =
      """
      Total        4.66 TB
      Needs        14 nodes, with 341 GB each of the 350 GB that one may hold
      A query      1 request with the key, 14 requests without it
      Largest key  1.58 TB on one node, 3.24 times a node

      No number of nodes can hold the largest key. Choose a finer key, or larger nodes.
      """;

  @Test
  void sizesACluster() {
    Run run =
        Run.of("size --rows 500M --row-size 10KB --node-size 500GB --fill 70 --largest-key 34");

    assertThat(run.out()).isEqualToNormalizingNewlines(EXPECTED);
    assertThat(run.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --rows      | 500_000_000
          --rows      | 500,000,000
          --rows      | 500.000.000
          --rows      | 500 000 000
          --rows      | 500\u202f000\u202f000
          --rows      | 500'000'000
          --rows      | 50,00,00,000
          --rows      | 500,000,000.00
          --rows      | 500 million
          --rows      | 500m
          --rows      | 0.5B
          --rows      | 0,500bn
          --rows      | 5e8
          --rows      | 5.00E+08
          --row-size  | 10 kb
          --row-size  | 10K
          --row-size  | 10KiB
          --row-size  | 10 kilobytes
          --row-size  | 10_240 bytes
          --node-size | 0.48828125TB
          --node-size | 512 000 MB
          --fill      | 70%
          --fill      | 70 %
          --fill      | 70,000
          """)
  void takesNumbersAsPeopleTypeThem(String flag, String typed) {
    assertThat(with(flag, typed).out()).isEqualToNormalizingNewlines(EXPECTED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --rows        | 1,500M   | --rows is ambiguous: 1,500 could mean 1500 or 1.5;
          --node-size   | 1.024TB  | 1.024 could mean 1024 or 1.0240;
          --fill        | 0.7      | 0.7 could mean 0.7% or 70%
          --largest-key | 1        | 1 could mean 1% or 100%
          --rows        | 500MB    | --rows is a count
          --rows        | 1.5      | a whole number
          --rows        | 5,00,0   | separators
          --rows        | -5       | cannot be negative
          --rows        | 0        | at least one row
          --rows        | 1e30     | too large
          --rows        | 9e18     | over 8 EB
          --rows        | hunter2  | --rows must be a number such as
          --rows        | 5 --rows | --rows is given twice
          --node-size   | 500      | needs one of the units B, KB
          --node-size   | 5 gbit   | needs one of the units
          --node-size   | 1KB      | one row is larger than a node
          --fill        | 170      | the fill must be above 0% and at most 100%
          --largest-key | 34GB     | must be a percentage
          """)
  void namesWhatItCannotRead(String flag, String typed, String cause) {
    with(flag, typed).assertOneLine(2, cause);
  }

  @Test
  void saysWhenOneNodeIsEnough() {
    assertThat(with("--rows", "500,000").out()).contains("4.77 GB", "One node is enough");
  }

  @Test
  void addsANodeOnlyPastTheFill() {
    assertThat(Sizing.of(700, 1 << 30, 500L << 30, 70).nodes()).isEqualTo(2);
    assertThat(Sizing.of((700L << 30) + 1, 1, 500L << 30, 70).nodes()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"0.1%, any_node", "5, own_node", "9, overfull_node", "11, no_node"})
  void saysWhereTheLargestKeyFits(String share, String fit) {
    String json = with("--largest-key", share + " --json").out();

    assertThat(JsonParser.parseString(json).getAsJsonObject().get("largestKey").toString())
        .contains("\"fit\":\"" + fit + "\"");
  }

  /** The value is split at its spaces, as a shell would. */
  private static Run with(String flag, String typed) {
    var flags = new LinkedHashMap<String, String>();
    flags.put("--rows", "500M");
    flags.put("--row-size", "10KB");
    flags.put("--node-size", "500GB");
    flags.put("--fill", "70");
    flags.put("--largest-key", "34");
    flags.put(flag, typed);
    var line = new ArrayList<>(List.of("size"));
    flags.forEach((name, value) -> line.addAll(List.of((name + " " + value).split(" "))));
    return Run.of(line);
  }
}
