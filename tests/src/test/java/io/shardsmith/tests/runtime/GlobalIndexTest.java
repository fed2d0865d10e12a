package io.shardsmith.tests.runtime;

import static io.shardsmith.tests.runtime.ClubCluster.CITY_ENTRIES;
import static io.shardsmith.tests.runtime.ClubCluster.EMAIL_ENTRIES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.runtime.Club.Member;
import io.shardsmith.tests.runtime.Club.Members;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

class GlobalIndexTest extends ClubTest {
  private Members members;

  @BeforeEach
  void repository() {
    members = club.members();
  }

  @OnEachEngine
  void aTakenTermIsADuplicateWhereverItsRowIs() {
    Member first = Member.of(cluster.key(0, 0), "e");
    members.add(first);

    for (long key : List.of(cluster.key(0, 1), cluster.key(1, 0))) {
      Member second = Member.of(key, "e");
      for (Runnable write :
          List.<Runnable>of(() -> members.add(second), () -> members.put(second))) {
        assertThatThrownBy(write::run)
            .isInstanceOf(DuplicateKeyException.class)
            .hasMessageContaining("member_by_email");
      }
    }
    assertThat(members.all()).containsExactly(first);
    assertThat(members.byEmail("e")).contains(first);
  }

  @OnEachEngine
  void termsCompareByteForByteAndNullIsNoTerm() {
    List<Member> all =
        List.of(
            Member.of(1, "Kim"),
            Member.of(2, "kim"),
            Member.of(3, "Kim "),
            Member.of(4, ""),
            Member.of(5, null),
            Member.of(6, null));
    all.forEach(members::add);

    for (Member member : all.subList(0, 4)) {
      assertThat(members.byEmail(member.email())).contains(member);
    }
    assertThat(members.byEmail("KIM")).isEmpty();
    assertThat(cluster.rowsIn(EMAIL_ENTRIES)).isEqualTo(4);
  }

  @OnEachEngine
  void followsEveryEntityWriteAndCleansUpAfterIt() {
    members.addAll(LongStream.range(0, 20).mapToObj(id -> Member.of(id, "a" + id)).toList());
    members.save(Member.of(0, "b0"));
    members.saveAll(List.of(Member.of(1, "b1"), Member.of(2, "a2"), Member.of(3, null)));
    members.put(Member.of(4, "b4"));
    members.putAll(List.of(new Member(5, "b5", "Rome", "Kim"), Member.of(20, "b20")));
    members.remove(Member.of(6, "a6"));
    members.removeAll(List.of(Member.of(7, "a7"), Member.of(8, "a8")));

    List<Member> all = members.all();
    List<String> everUsed =
        LongStream.rangeClosed(0, 20).boxed().flatMap(id -> Stream.of("a" + id, "b" + id)).toList();
    List<Member> withEmail = all.stream().filter(member -> member.email() != null).toList();
    assertThat(withEmail).hasSize(17);
    assertThat(members.byEmails(everUsed)).containsExactlyInAnyOrderElementsOf(withEmail);
    assertThat(members.byCity("Rome")).extracting(Member::id).containsExactly(5L);
    assertThat(members.byCity("Oslo")).hasSize(17);
    Waits.until(() -> cluster.rowsIn(EMAIL_ENTRIES) == 17 && cluster.rowsIn(CITY_ENTRIES) == 18);
  }

  @OnEachEngine
  void combinesTermsAndKeys() {
    Member oslo = Member.of(cluster.key(0, 0), "o");
    Member rome = new Member(cluster.key(1, 0), "r", "Rome", "Kim");
    members.addAll(List.of(oslo, rome));

    assertThat(members.byEmailAndCity("o", "Oslo")).containsExactly(oslo);
    assertThat(members.byEmailAndCity("o", "Rome")).isEmpty();
    assertThat(members.byEmailOrId("o", rome.id())).containsExactlyInAnyOrder(oslo, rome);
    assertThat(members.rename("r", "Lee")).isOne();
    assertThat(members.rename("nobody", "Lee")).isZero();
  }

  @OnEachEngine
  void aCommonTermIsFoundWithoutLoadingItsEntries() {
    members.addAll(LongStream.range(0, 1500).mapToObj(id -> Member.of(id, null)).toList());

    assertThat(members.byCity("Oslo")).hasSize(1500);
  }

  @OnEachEngine
  void anUpdateThatKeepsItsTermsIsOneStatement(Databases databases) {
    ClubCluster.Proxied client = cluster.proxied(databases);
    members.add(Member.of(1, "e"));
    client.proxies().forEach(Proxy::startRecording);

    client.club().members().save(new Member(1, "e", "Oslo", "Lee"));

    assertThat(client.proxies().stream().flatMap(proxy -> proxy.statements().stream()))
        .filteredOn(sql -> sql.contains("member") || sql.contains("marker"))
        .singleElement()
        .asString()
        .startsWith("update");
  }

  @OnEachEngine
  void aTransactionFindsItsOwnWritesAndCanReuseATerm() {
    members.add(Member.of(1, "e"));

    club.useTransaction(() -> {
      members.remove(Member.of(1, "e"));
      assertThat(members.byEmail("e")).isEmpty();
      members.add(Member.of(1, "f"));
      assertThat(members.byEmail("f")).isPresent();
      members.save(Member.of(1, "e"));
      members.save(Member.of(1, "f"));
      members.save(Member.of(1, "e"));
    });

    assertThat(members.byEmail("e")).contains(Member.of(1, "e"));
  }

  @OnEachEngine
  void aStaleEntryDoesNotBindATransaction() {
    members.add(Member.of(cluster.key(0, 0), "e"));
    cluster.inside(0).update("delete from member");
    Member next = Member.of(cluster.key(1, 0), "e");

    club.useTransaction(() -> {
      assertThat(members.byEmail("e")).isEmpty();
      members.add(next);
    });

    assertThat(members.byEmail("e")).contains(next);
  }

  @OnEachEngine
  void aBatchWithOneTermTwiceFailsWholeAndFreesItsTerms() {
    assertThatThrownBy(
            () -> members.addAll(List.of(Member.of(1, "e"), Member.of(2, "e"), Member.of(3, "f"))))
        .isInstanceOf(DuplicateKeyException.class);

    assertThat(members.all()).isEmpty();
    members.addAll(List.of(Member.of(4, "e"), Member.of(5, "f")));
    assertThat(members.byEmails(List.of("e", "f"))).hasSize(2);
  }

  @OnEachEngine
  void passingATermBetweenKeysTakesTwoTransactions() {
    members.addAll(List.of(Member.of(1, "e"), Member.of(2, "f")));

    assertThatThrownBy(() -> members.saveAll(List.of(Member.of(1, "g"), Member.of(2, "e"))))
        .isInstanceOf(DuplicateKeyException.class);
    members.save(Member.of(1, "g"));
    members.save(Member.of(2, "e"));

    assertThat(members.byEmail("e")).contains(Member.of(2, "e"));
  }

  @OnEachEngine
  void ofManyWritersOfOneTermExactlyOneWins() {
    var winners = new AtomicInteger();

    LongStream.range(0, 12)
        .mapToObj(id ->
            inBackground(() -> {
              Throwable failure = catchThrowable(() -> members.add(Member.of(id, "e")));
              if (failure == null) {
                winners.incrementAndGet();
              } else {
                assertThat(failure).isInstanceOf(DuplicateKeyException.class);
              }
            }))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(winners).hasValue(1);
    assertThat(members.all()).containsExactly(members.byEmail("e").orElseThrow());
  }
}
