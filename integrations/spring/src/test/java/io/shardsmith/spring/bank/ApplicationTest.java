package io.shardsmith.spring.bank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MeterRegistry;
import io.shardsmith.messaging.Messages;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.spring.ShardsmithExceptionTranslator;
import io.shardsmith.spring.UncategorizedShardsmithException;
import io.shardsmith.spring.bank.Bank.Card;
import io.shardsmith.testkit.ShardedTest;
import io.shardsmith.testkit.TestCluster;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.dao.TransientDataAccessResourceException;

@ShardedTest(Bank.class)
@SpringBootTest
class ApplicationTest {
  @Autowired private Bank.Entries entries;
  @Autowired private Bank.Cards cards;

  @Test
  void tellsMessagesApartByTheirType(
      @Autowired Messages<Bank.Opened> openings, @Autowired Bank bank) {
    assertThat(openings).hasToString(bank.openings().toString());
    assertThat(bank.openings().toString()).isNotEqualTo(bank.closings().toString());
  }

  @Test
  void repositoriesThrowSpringsExceptions() {
    entries.add(1, "a");

    assertThatThrownBy(() -> entries.add(1, "a"))
        .isExactlyInstanceOf(DuplicateKeyException.class)
        .hasCauseInstanceOf(io.shardsmith.runtime.DuplicateKeyException.class)
        .hasMessageContaining("Entries.add");
    assertThatThrownBy(() -> entries.add(1, "far too long a text"))
        .isExactlyInstanceOf(DataIntegrityViolationException.class);
    assertThatThrownBy(() -> cards.add(new Card(1, 1234)))
        .isExactlyInstanceOf(DataIntegrityViolationException.class);
    assertThatThrownBy(() -> cards.save(new Card(1, 1234)))
        .isExactlyInstanceOf(OptimisticLockingFailureException.class);
    assertThatThrownBy(() -> cards.of(1)).isExactlyInstanceOf(EmptyResultDataAccessException.class);
  }

  @Test
  void onlyADefiniteRollbackIsTransient(@Autowired ShardsmithExceptionTranslator translator) {
    var deadlock = new RetryableException("a deadlock", "node-1", null);
    var lostReply = new OutcomeUnknownException("node-1", null, null);

    assertThat(translator.translateExceptionIfPossible(deadlock))
        .isInstanceOf(PessimisticLockingFailureException.class);
    assertThat(translator.translateExceptionIfPossible(lostReply))
        .isInstanceOf(UncategorizedShardsmithException.class);
    assertThat(translator.translateExceptionIfPossible(new IllegalStateException())).isNull();
  }

  @Test
  void measuresAndObservesCalls(@Autowired MeterRegistry registry, TestCluster<Bank> cluster) {
    cluster.assertVisits(4, entries::texts);

    for (String timer : new String[] {"shardsmith.calls", "shardsmith.call"}) {
      assertThat(registry.get(timer).tags("database", "bank", "method", "Entries.texts").timers())
          .anySatisfy(it -> assertThat(it.count()).isPositive());
    }
    assertThat(registry.get("shardsmith.node.up").tag("database", "bank").gauges()).hasSize(4);
  }

  @Test
  void aLostNodeDegradesHealthAndLeavesTheApplicationInService(
      @Autowired HealthIndicator shardsmithHealthIndicator,
      @Autowired HealthEndpoint endpoint,
      TestCluster<Bank> cluster) {
    assertThat(endpoint.healthForPath("shardsmith").getStatus()).isEqualTo(Status.UP);

    cluster.stopNode("node-2");

    assertThat(endpoint.healthForPath("shardsmith").getStatus().getCode()).isEqualTo("DEGRADED");
    assertThat(endpoint.health().getStatus()).isEqualTo(Status.UP);
    assertThat(shardsmithHealthIndicator.health().getDetails())
        .containsEntry(
            "bank", Map.of("node-1", "UP", "node-2", "DOWN", "node-3", "UP", "node-4", "UP"));
    assertThatThrownBy(entries::texts).isInstanceOf(TransientDataAccessResourceException.class);
  }
}
