package io.shardsmith.tests.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Admin;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class HotKeyCommandTest {
  private static final long HOT = 987_654_321_012L;

  @OnEachEngine(Engine.POSTGRESQL)
  void theCommandThatStatusPrintsGivesAHotKeyItsOwnNode(Databases databases) throws Exception {
    Site site = Site.current(databases);
    Shop.Rows rows = site.shop().rows();
    rows.addCustomers(Site.customers(60));
    rows.add(new Shop.Customer(HOT, null, "hot"));
    Admin admin = site.admin();

    String status;
    try (var _ =
        new Writers()
            .add(random -> rows.rename(random.nextInt(5) < 2 ? HOT : random.nextInt(60), "x"))) {
      Assertions.assertTimeoutPreemptively(
          Duration.ofMinutes(1),
          () -> {
            while (admin.load().hotKeys().stream().allMatch(key -> key.target() == null)) {
              Thread.sleep(200);
            }
          });
      status = site.command("", "status").out();
      assertThat(site.command("", "status", "--show-values").out()).contains("id=" + HOT);
    }

    assertThat(status)
        .doesNotContain(Long.toString(HOT))
        .containsPattern("customer +" + site.tokenOf(HOT) + " +write ")
        .containsPattern("node-" + (site.nodeOf(HOT) + 1) + " +[\\d,]+ +[\\d,]+ +hot");
    String printed =
        status.lines().filter(line -> line.startsWith("  shardsmith ")).findFirst().orElseThrow();
    Command pin = Command.run(asTheShellSplits(printed + " --yes").toArray(String[]::new));

    assertThat(pin.status()).as(pin.err()).isZero();
    assertThat(site.node(site.nodeOf(HOT)).list(Long.class, "select id from customer"))
        .containsExactly(HOT);
    assertThat(rows.customers()).hasSize(61);
  }

  private static List<String> asTheShellSplits(String line) throws IOException {
    Process shell =
        new ProcessBuilder("sh", "-c", "shardsmith() { printf '%s\\n' \"$@\"; }; " + line).start();
    try (var out = shell.inputReader()) {
      return out.readAllLines();
    }
  }
}
