package io.shardsmith.tests.repositories;

import static io.shardsmith.tests.repositories.Fixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.NoRowException;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.Partial;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.repositories.Store.*;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Fixture.Shared.class)
class ReadsTest {
  private Store store;
  private Reads reads;

  @BeforeEach
  void open(Engine engine) {
    store = Fixture.on(engine).store();
    reads = store.reads();
  }

  @OnEachEngine
  void findIsRoutedByKeyIndexOrList() {
    assertThat(reads.get(BOB)).isEqualTo(USERS.get(1));
    assertThat(reads.get("dee@example.com")).contains(USERS.get(3));
    assertThat(reads.get("nobody@example.com")).isEmpty();
    assertThat(reads.get(ANN, 2)).contains(ANN_2);
    assertThat(reads.inGroup(EVERYONE, "staff"))
        .containsExactlyInAnyOrder(USERS.get(0), USERS.get(3));
    assertThat(reads.products()).extracting(Product::title).containsExactlyInAnyOrder("tea", "jam");
  }

  @OnEachEngine
  void aSingleResultNeedsOneRow() {
    assertThat(reads.only(BOB)).isEqualTo(BOB_4);
    assertThatThrownBy(() -> reads.only(NO_ORDERS))
        .isInstanceOf(NoRowException.class)
        .hasMessageStartingWith("Reads.only");
    assertThatThrownBy(() -> reads.only(ANN)).isInstanceOf(UnexpectedResultException.class);
    assertThatThrownBy(() -> reads.onlyIfAny(ANN)).isInstanceOf(UnexpectedResultException.class);
  }

  @OnEachEngine
  void manyRowsComeInEachContainer() {
    try (Stream<Order> orders = reads.stream(ANN)) {
      assertThat(orders).containsExactlyInAnyOrder(ANN_1, ANN_2, ANN_3);
    }
    Page<Order> first = reads.page(ANN, PageRequest.first(2));
    assertThat(first.items()).containsExactly(ANN_1, ANN_2);
    assertThat(reads.page(ANN, PageRequest.at(first.next().orElseThrow(), 2)).items())
        .containsExactly(ANN_3);
    assertThat(reads.statuses(EVERYONE)).containsExactly(Status.SENT, Status.PAID, Status.OPEN);
    assertThat(reads.members("staff")).isEqualTo(new Partial<>(2L, List.of()));
  }

  @OnEachEngine
  void nullGoesOnlyWhereItIsAllowed() {
    assertThat(reads.groupOrNull(BOB)).isNull();
    assertThat(reads.groupIfAny(BOB)).isEmpty();
    assertThat(reads.unmarkedGroup(BOB)).isNull();
    assertThat(reads.notes(ANN)).containsExactly("50% off", null, "Gift_Wrap");
    assertThat(reads.lenient(BOB)).isEqualTo(new Reads.Lenient("Bob", null));
    assertThat(reads.membership(BOB)).isEqualTo(new Reads.Membership(null));
    assertThat(reads.strict(ANN)).isEqualTo(new Reads.Strict("Ann", "staff"));

    assertThatThrownBy(() -> reads.group(BOB)).isInstanceOf(UnexpectedResultException.class);
    assertThatThrownBy(() -> reads.lastOrderId(NO_ORDERS))
        .isInstanceOf(UnexpectedResultException.class);
    assertThatThrownBy(() -> reads.strict(BOB))
        .isInstanceOf(UnexpectedResultException.class)
        .hasMessageMatching("(?i)Reads.strict: column group is null.*");
  }

  @OnEachEngine
  void recordsAreMatchedByName() {
    assertThat(reads.reversed(ANN)).isEqualTo(ANN_1);
    assertThat(reads.pair(ANN)).isEqualTo(new Reads.Pair<>(Status.PAID, ANN_1.total()));
    assertThat(reads.widened(ANN)).isEqualTo(new Reads.Widened(2, BigDecimal.TWO, 3, 3));
  }

  @OnEachEngine
  void parametersAreReachedThroughRecordsAndLists() {
    var open = Set.of(Status.OPEN);
    var dear = new Reads.Range(BigDecimal.TEN, new BigDecimal(100));

    assertThat(reads.matching(new Reads.Filter(ANN, open, null))).containsExactly(2L, 3L);
    assertThat(reads.matching(new Reads.Filter(ANN, open, dear))).containsExactly(3L);
    assertThat(reads.matching(new Reads.Filter(ANN, Set.of(), dear))).isEmpty();
    assertThat(reads.idsOf(USERS.stream().map(User::email).toList(), List.of(BOB)))
        .containsExactly(ANN, OTHER_ANN, NO_ORDERS);
    assertThatThrownBy(() -> reads.matching(new Reads.Filter(ANN, null, dear)))
        .hasMessage("Reads.matching: filter.statuses is null");
    assertThat(reads.either(NO_ORDERS, "bob@example.com")).containsExactly(BOB, NO_ORDERS);
  }

  @OnEachEngine
  void everyColumnTypeIsBoundAndRead() {
    Samples samples = store.samples();
    Sample s = SAMPLE;

    List<Sample> found =
        List.of(
            samples.reversed(s.id()),
            samples
                .find(
                    s.id(),
                    s.flag(),
                    s.tiny(),
                    s.small(),
                    s.ratio(),
                    s.measure(),
                    s.letter(),
                    s.bytes(),
                    s.day(),
                    s.clock(),
                    s.stamp(),
                    s.moment().plusNanos(999),
                    s.length(),
                    s.zone(),
                    s.link())
                .orElseThrow(),
            samples
                .findAmong(
                    twice(s.id()),
                    twice(s.flag()),
                    twice(s.tiny()),
                    twice(s.small()),
                    twice(s.ratio()),
                    twice(s.measure()),
                    twice(s.letter()),
                    twice(s.bytes()),
                    twice(s.day()),
                    twice(s.clock()),
                    twice(s.stamp()),
                    twice(s.moment().plusNanos(999)),
                    twice(s.length()),
                    twice(s.zone()),
                    twice(s.link()))
                .orElseThrow());

    assertThat(found).allSatisfy(each -> assertThat(each).usingRecursiveComparison().isEqualTo(s));
    samples.describe(s.id(), "[2]");
    assertThat(samples.document(s.id())).isEqualTo("[2]");
    samples.describe(s.id(), s.document());
  }

  @OnEachEngine
  void literalsAndCommentsStayText() {
    assertThat(reads.quoting(BOB)).isEqualTo("$L $1 %s ? :x -- /* é */ \"Bob");
  }

  @OnEachEngine
  void uncheckedSqlIsReadByLabel() {
    assertThat(reads.uncheckedTotals(ANN)).isEqualTo(new Reads.Totals(null, 3));
    assertThat(reads.uncheckedLines(ANN, List.of(1))).containsExactly(ANN_1_1, ANN_2_1);
    assertThatThrownBy(() -> reads.uncheckedMisnamed(ANN))
        .isInstanceOf(UnexpectedResultException.class)
        .hasMessageContainingAll("Reads.uncheckedMisnamed", "note");
  }

  @OnEachEngine
  void aValueOfUnknownTypeIsNeverCut() {
    assertThatThrownBy(() -> reads.uncheckedFraction(ANN)).isInstanceOf(ShardsmithException.class);
  }

  @OnEachEngine
  void usersNamesClashWithNothing() {
    assertThat(store.names().list(ANN, List.of(1L, 2L), List.of(Status.OPEN), 9, 9, 9, 9, 9, 9))
        .containsExactly(new Names.Select(new Names.Route(2, Status.OPEN)));
    assertThat(store.names().uuid(ANN)).isZero();
  }

  private static <T> List<T> twice(T value) {
    return List.of(value, value);
  }
}
