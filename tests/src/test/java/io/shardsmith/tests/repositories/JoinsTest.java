package io.shardsmith.tests.repositories;

import static io.shardsmith.tests.repositories.Fixture.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.NoRowException;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.repositories.Joins.*;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Fixture.Shared.class)
class JoinsTest {
  private static final OrderWithLines FIRST = new OrderWithLines(ANN_1, List.of(ANN_1_1, ANN_1_2));
  private static final OrderWithLines SECOND = new OrderWithLines(ANN_2, List.of(ANN_2_1));
  private static final OrderWithLines EMPTY = new OrderWithLines(ANN_3, List.of());

  private Joins joins;

  @BeforeEach
  void open(Engine engine) {
    joins = Fixture.on(engine).store().joins();
  }

  @OnEachEngine
  void aParentGetsAllItsRowsWhereverTheyAre() {
    assertThat(joins.withLines(EVERYONE))
        .containsExactly(
            FIRST,
            SECOND,
            new OrderWithLines(OTHER_1, List.of(OTHER_1_1)),
            EMPTY,
            new OrderWithLines(BOB_4, List.of()));
  }

  @OnEachEngine
  void manyRowsMakeOneResult() {
    assertThat(joins.withLines(ANN, 1)).contains(FIRST);
    assertThat(joins.withLines(ANN, 3)).contains(EMPTY);
    assertThat(joins.withLines(ANN, 9)).isEmpty();
    assertThatThrownBy(() -> joins.quantities(ANN, 9)).isInstanceOf(NoRowException.class);
  }

  @OnEachEngine
  void aLimitInADerivedTableCountsParents() {
    assertThat(joins.firstWithLines(ANN, 2)).containsExactly(FIRST, SECOND);
  }

  @OnEachEngine
  void parentsThatLookAlikeStayApart() {
    var annsFirst = new Basket(ANN_1.total(), List.of(new Item("tea", 2), new Item("jam", 2)));
    var annsSecond = new Basket(ANN_2.total(), List.of(new Item("tea", 5)));

    assertThat(joins.shoppers(List.of(ANN, OTHER_ANN, NO_ORDERS)))
        .containsExactly(
            new Shopper(
                "Ann", List.of(annsFirst, annsSecond, new Basket(ANN_3.total(), List.of()))),
            new Shopper("Ann", List.of(new Basket(OTHER_1.total(), List.of(new Item("jam", 1))))),
            new Shopper("Dee", List.of()));
  }

  @OnEachEngine
  void oneTablesRowsAreGroupedByValue() {
    assertThat(joins.byStatus(ANN))
        .containsExactly(
            new ByStatus(ANN_1.status(), List.of(ANN_1)),
            new ByStatus(ANN_2.status(), List.of(ANN_2, ANN_3)));
  }

  @OnEachEngine
  void equalChildrenAreAllKept() {
    assertThat(joins.quantities(ANN, 1)).isEqualTo(new Quantities(1, List.of(2, 2)));
  }

  @OnEachEngine
  void twoCollectionsDoNotMultiplyEachOther() {
    assertThat(joins.parcels(ANN))
        .containsExactly(
            new Parcel(1, FIRST.lines(), Set.of("fragile", "urgent")),
            new Parcel(2, SECOND.lines(), Set.of()),
            new Parcel(3, List.of(), Set.of()));
  }

  @OnEachEngine
  void aCollectionDoesNotMultiplyThoseInsideItsNeighbour() {
    Account account = joins.account(ANN);

    assertThat(account.orders()).containsExactly(FIRST, SECOND, EMPTY);
    assertThat(account.labels()).extracting(Store.Label::text).containsExactly("fragile", "urgent");
  }

  @OnEachEngine
  void aNestedRecordIsNullWithoutARow() {
    var ann = new Buyer(ANN, "Ann");

    assertThat(joins.sales(ANN))
        .containsExactly(
            new Sale(1, ann, ANN_1_1), new Sale(2, ann, ANN_2_1), new Sale(3, ann, null));
  }

  @OnEachEngine
  void anEntityTakesTheColumnsOfItsOwnTable() {
    assertThat(joins.steps(ANN)).containsExactly(new Step(ANN_1, ANN_2), new Step(ANN_2, ANN_3));
    assertThat(joins.ordersOf("bob@example.com")).containsExactly(BOB_4);
  }
}
