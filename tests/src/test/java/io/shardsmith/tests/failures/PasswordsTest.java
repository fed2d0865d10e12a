package io.shardsmith.tests.failures;

import static io.shardsmith.tests.failures.Secrets.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** However start-up fails, its stack trace holds no password. */
class PasswordsTest {
  @OnEachEngine
  void refusedLoginsDeadNodesAndMalformedUrls(Databases databases) {
    TestDatabase node = databases.create();
    String up = databases.proxy(node).url();
    Proxy down = databases.proxy(node);
    down.takeDown();
    String separator = databases.engine() == Engine.H2 ? ";" : "&";
    String login = separator + "user=nobody" + separator + "password=" + TEXT;

    // At once, since each takes the pool a second to give up.
    List<CompletableFuture<Throwable>> failures =
        Stream.of(
                ClusterConfig.ofUrls(up + login),
                ClusterConfig.ofUrls(up.replaceFirst("user=\\w+&", ""))
                    .withCredentials("nobody", TEXT),
                ClusterConfig.ofUrls(down.url() + login),
                ClusterConfig.ofUrls(up.replace(node.name(), "missing") + login),
                ClusterConfig.ofUrls(up.replaceFirst("jdbc:", "jdbc:nosuch") + login),
                ClusterConfig.ofUrls(up.replaceFirst("(:\\d+)/", "$1x/") + login),
                ClusterConfig.ofUrls(up + login + separator + "connectTimeout=soon"))
            .map(config ->
                CompletableFuture.supplyAsync(
                    () -> failureToOpen(config), Thread::startVirtualThread))
            .toList();

    assertThat(failures)
        .map(CompletableFuture::join)
        .allSatisfy(failure -> {
          assertThat(failure).isInstanceOf(ShardsmithException.class);
          Secrets.assertAbsentFrom(failure);
        });
  }

  @Test
  void theDriverLogsNoMistypedUrlWithItsPassword() {
    var logged = new ByteArrayOutputStream();
    var handler = new StreamHandler(logged, new SimpleFormatter());
    Logger driver = Logger.getLogger("org.postgresql");
    driver.addHandler(handler);
    try {
      assertThat(
              failureToOpen(ClusterConfig.ofUrls("jdbc:postgresql://127.0.0.1:1?password=" + TEXT)))
          .hasMessageContaining("no JDBC driver accepts");
    } finally {
      driver.removeHandler(handler);
      handler.flush();
    }
    assertThat(logged.toString(UTF_8)).contains("127.0.0.1:1").doesNotContain(TEXT);
  }

  @Test
  void theConfigurationNeverShowsItsUrls() {
    assertThat(ClusterConfig.ofUrls("jdbc:h2:mem:;password=" + TEXT).toString())
        .doesNotContain(TEXT);
    assertThatThrownBy(() -> ClusterConfig.ofUrls("h2:mem:;password=" + TEXT))
        .satisfies(Secrets::assertAbsentFrom);
  }

  private static Throwable failureToOpen(ClusterConfig config) {
    return catchThrowable(
        () -> ShardedBank.open(config.withConnectionTimeout(Duration.ofMillis(250))).close());
  }
}
