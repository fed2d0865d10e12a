package io.shardsmith.admin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags and the output of export, erase and analyze. */
class DataCommandsTest {
  @AutoClose private final H2Node node = new H2Node(Run.SECRET);

  @TempDir Path folder;

  @Test
  void exportsAndErasesOneKey() {
    node.execute("insert into customer values (1042, 0), (7, 0)");

    Run exported = run("export --table customer --key 1,042 --format CSV", "--out", "kim");
    Run erased = run("erase --table Customer --key 1042 --yes");

    assertThat(exported.out()).containsPattern("customer +1\\s+Wrote ");
    assertThat(folder.resolve("kim/customer.csv")).content().isEqualTo("\uFEFF\"id\"\r\n1042\r\n");
    assertThat(erased.out()).contains("This will delete for good 1 row", "Erased 1 row, 0 index");
    assertThat(run("export --table customer --key 1042", "--out", "gone").out())
        .contains("has no rows");
    assertThat(run("export --table customer --key 7 --json", "--out", "kept").out())
        .contains("\"customer\": 1");
  }

  @Test
  void namesWhatIsWrongWithAKeyOrAPath() {
    run("erase --key 1").assertOneLine(2, "name a table of one of the cluster's groups");
    run("erase --table customer --key 1 --key 2").assertOneLine(2, "give one value");
    run("erase --table customer --key " + Run.SECRET).assertOneLine(2, "must be a whole number");
    run("export --table customer --key 1", "--out", "a.csv").assertOneLine(2, "--format csv");
    run("export --table customer --key 1", "--out", "no/a").assertOneLine(2, "there is no folder");
  }

  @Test
  void analyzesIntoNewFiles() {
    node.execute("insert into customer select x, 0 from system_range(1, 2000)");

    Run run =
        run(
            "analyze --sample 1k --package org.shop",
            "--records",
            "Shop.java",
            "--html",
            "keys.html");

    assertThat(run.out()).containsPattern("customer +2,000 .* shard by id").contains("VERDICT");
    assertThat(folder.resolve("Shop.java"))
        .content()
        .startsWith("package org.shop;")
        .doesNotContain("shardsmith_token");
    assertThat(folder.resolve("keys.html")).content().startsWith("<!doctype html>");
    run("analyze", "--records", "Shop.java").assertOneLine(2, "exists already");
    run("analyze", "--records", "my-shop.java").assertOneLine(2, "a class of their own");
    run("analyze --key customer.nope").assertOneLine(2, "TABLE.COLUMN");
    run("analyze --nodes 1").assertOneLine(2, "2 to 256 nodes");
  }

  /** The flags in {@code files} are each followed by a name in the test's folder. */
  private Run run(String line, String... files) {
    List<String> login =
        List.of("--url", node.url() + ";PASSWORD=" + Run.SECRET, "--user", H2Node.USER);
    Stream<String> paths =
        Stream.of(files).map(it -> it.startsWith("--") ? it : folder.resolve(it).toString());
    return Run.of(
        Stream.of(Stream.of(line.split(" ")), paths, login.stream()).flatMap(it -> it).toList());
  }
}
