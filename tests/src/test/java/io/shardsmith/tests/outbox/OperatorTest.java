package io.shardsmith.tests.outbox;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Finding;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.OutboxStatus;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.outbox.Bank.Note;
import io.shardsmith.tests.outbox.Town.Person;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the admin command shows of the outbox and of eventual indexes, and does to them. */
class OperatorTest {
  private static final String ENTRIES = "shardsmith_index_person_by_city";

  @OnEachEngine
  void retriesAndDropsParkedMessages(Databases databases) {
    var nodes = new Nodes<>(databases, ShardedBank::open);
    Bank bank = databases.closeLater(nodes.open());
    Admin admin = databases.closeLater(Admin.open(nodes.config()));
    long a = Accounts.open(bank, 2);
    bank.accounts().freeze(a + 1, true);
    bank.useTransaction(() ->
        Stream.of("1", "!", "2").forEach(text -> bank.notes().send(new Note(a, a + 1, text))));

    OutboxStatus.Failure frozen = awaitParked(admin, "java.lang.IllegalStateException");
    assertThat(admin.status().outbox().waiting())
        .singleElement()
        .extracting("kind", "pending", "failing")
        .containsExactly("message Note", 3L, 1L);
    bank.accounts().freeze(a + 1, false);
    admin.retryMessage(frozen.id());
    OutboxStatus.Failure hopeless = awaitParked(admin, "java.io.IOException");
    assertThatThrownBy(() -> admin.dropMessage(frozen.id()))
        .hasMessageContaining("no parked message");
    admin.dropMessage(hopeless.id());

    nodes.awaitDrained();
    assertThat(bank.accounts().get(a + 1).log()).isEqualTo("12");
    assertThat(admin.retryParkedMessages()).isZero();
  }

  @OnEachEngine
  void verifiesRepairsDropsAndBuildsAnEventualIndex(Databases databases) throws Exception {
    var nodes = new Nodes<>(databases, ShardedTown::open);
    Admin admin = databases.closeLater(Admin.open(nodes.config()));
    try (Town town = nodes.open()) {
      town.people()
          .addAll(
              IntStream.range(0, 30)
                  .mapToObj(i -> new Person(i / 2, i, i < 28 ? "Oslo" : null, "n" + i, null, null))
                  .toList());
    }
    assertThat(admin.verify().counts()).isEmpty();
    assertThat(admin.status().outbox().waiting())
        .containsExactly(new OutboxStatus.Waiting("index person_by_city", 0, 0, 0));

    nodes.execute("delete from " + ENTRIES + " where id = 1");
    nodes.execute("update " + ENTRIES + " set name = 'wrong' where id = 2");
    nodes.execute("delete from person where id = 3");
    nodes.execute("update person set city = 'Lima' where id = 4");
    assertThat(admin.verify().counts()).isEqualTo(Map.of(Finding.Kind.WRONG_ENTRY, 5L));
    assertThat(admin.repair().remaining().counts()).isEmpty();
    assertThat(nodes.count(ENTRIES)).isEqualTo(27);

    admin.dropIndex("person_by_city");
    assertThat(nodes.count("shardsmith_indexed")).isZero();
    Path model =
        Path.of(
            requireNonNull(
                    getClass()
                        .getResource(
                            "/META-INF/shardsmith/" + Town.class.getName() + "/model.json"))
                .toURI());
    admin.buildIndexes(model, OlderClients.ALLOW);
    Town town = databases.closeLater(nodes.open());
    assertThatThrownBy(() -> town.people().neighbours("Lima"))
        .isInstanceOf(ClusterException.class)
        .hasMessageContaining("not built");
    assertThat(town.people().inCity("Lima")).hasSize(1);

    var build =
        CompletableFuture.supplyAsync(
            () -> admin.resumeIndexes(OlderClients.REFUSE), Thread::startVirtualThread);
    for (int i = 0; !build.isDone(); i++) {
      town.people().rename(i % 5, "again " + i);
      Thread.sleep(50);
    }
    assertThat(build.join()).extracting(IndexBuild::outcome).containsOnly(IndexBuild.Outcome.READY);
    assertThat(nodes.count(ENTRIES)).isEqualTo(27);
    assertThat(admin.verify().counts()).isEmpty();
  }

  private static OutboxStatus.Failure awaitParked(Admin admin, String failure) {
    Supplier<Optional<OutboxStatus.Failure>> parked =
        () ->
            admin.status().outbox().failures().stream()
                .filter(it -> it.parked() && it.failure().equals(failure))
                .findFirst();
    Nodes.await("a message is parked by " + failure, () -> parked.get().isPresent());
    return parked.get().orElseThrow();
  }
}
