package io.shardsmith.tests.repositories;

import static io.shardsmith.tests.repositories.Fixture.*;
import static io.shardsmith.tests.repositories.Store_Tables.LINE;
import static io.shardsmith.tests.repositories.Store_Tables.ORDER;
import static io.shardsmith.tests.repositories.Store_Tables.USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.repositories.Store.Status;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Context;
import org.jooq.Field;
import org.jooq.impl.CustomCondition;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Fixture.Shared.class)
class SearchesTest {
  private static final Condition ALL = DSL.noCondition();

  private Fixture fixture;
  private Searches searches;

  @BeforeEach
  void open(Engine engine) {
    fixture = Fixture.on(engine);
    searches = fixture.store().searches();
  }

  @OnEachEngine
  void aConditionFiltersAsSqlWould() {
    assertFinds(ALL, 1, 2, 3);
    assertFinds(DSL.falseCondition());
    assertFinds(ORDER.STATUS.eq(Status.OPEN), 2, 3);
    assertFinds(ORDER.STATUS.ne(Status.OPEN).or(ORDER.TOTAL.lt(BigDecimal.TEN)), 1, 2);
    assertFinds(ORDER.ID.ge(2L).andNot(ORDER.ID.gt(2L).or(ORDER.ID.le(0L))), 2);
    assertFinds(ORDER.ID.between(2L, 3L), 2, 3);
    assertFinds(ORDER.ID.notBetween(2L, 3L), 1);
    assertFinds(ORDER.NOTE.notBetween("A", "Z"), 1);
    assertFinds(ORDER.ID.in(1L, 3L), 1, 3);
    assertFinds(ORDER.STATUS.notIn(Status.PAID, Status.SENT), 2, 3);
    assertFinds(ORDER.STATUS.in(List.of()));
    assertFinds(ORDER.NOTE.notIn(List.of()), 1, 2, 3);
    assertFinds(ORDER.NOTE.isNull(), 2);
    assertFinds(ORDER.NOTE.isNotNull(), 1, 3);
    assertFinds(ORDER.NOTE.isDistinctFrom("50% off"), 2, 3);
    assertFinds(ORDER.NOTE.isNotDistinctFrom((String) null), 2);
    assertFinds(ORDER.ID.mul(1.5).gt(2L), 2, 3);
    assertFinds(DSL.abs(ORDER.ID.sub(3).neg().neg()).add(ORDER.ID).eq(3L), 1, 2, 3);
    assertFinds(DSL.length(DSL.coalesce(ORDER.NOTE, "")).eq(0), 2);
    assertFinds(DSL.upper(DSL.nvl(ORDER.NOTE, "x")).eq("X"), 2);
    assertFinds(DSL.or(LongStream.range(3, 1000).mapToObj(ORDER.ID::eq).toList()), 3);
  }

  @OnEachEngine
  void soughtTextStandsForItself() {
    assertFinds(ORDER.NOTE.contains("%"), 1);
    assertFinds(ORDER.NOTE.contains("_"), 3);
    assertFinds(ORDER.NOTE.contains("!"));
    assertFinds(ORDER.NOTE.startsWith("50"), 1);
    assertFinds(ORDER.NOTE.endsWith("50"));
    assertFinds(ORDER.NOTE.containsIgnoreCase("T_w"), 3);
    assertFinds(
        ORDER.NOTE.startsWithIgnoreCase("gift").and(ORDER.NOTE.endsWithIgnoreCase("AP")), 3);
    assertFinds(ORDER.NOTE.equalIgnoreCase("GIFT_WRAP"), 3);
    assertFinds(ORDER.NOTE.like("5_#%%", '#'), 1);
    assertFinds(ORDER.NOTE.notLike("5%"), 3);
    assertFinds(ORDER.NOTE.likeIgnoreCase("g%").andNot(ORDER.NOTE.notLikeIgnoreCase("%P")), 3);
    assertFinds(ORDER.NOTE.eq(DSL.inline("' or 1 = 1 --")));
  }

  @OnEachEngine
  void aConditionCannotWidenTheQuery() {
    assertFinds(ORDER.ID.eq(1L).or(DSL.trueCondition()), 1, 2, 3);
    assertFinds(ORDER.USER_ID.eq(BOB).or(ORDER.ID.eq(2L)), 2);
  }

  @OnEachEngine
  void valuesAreBoundAsTheirColumnsStoreThem() {
    var t = Store_Tables.SAMPLE;
    var s = SAMPLE;
    Condition all =
        DSL.and(
            t.ID.eq(s.id()),
            t.FLAG.isTrue(),
            DSL.condition(t.FLAG),
            t.TINY.eq(s.tiny()),
            t.SMALL.eq(s.small()),
            t.RATIO.eq(s.ratio()),
            t.MEASURE.eq(s.measure()),
            t.LETTER.eq(s.letter()),
            t.BYTES.eq(s.bytes()),
            t.DAY.eq(s.day()),
            t.CLOCK.eq(s.clock()),
            t.STAMP.eq(s.stamp()),
            t.MOMENT.eq(s.moment()),
            t.LENGTH.eq(s.length()),
            t.ZONE.eq(s.zone()),
            t.LINK.in(List.of(s.link())),
            t.DOCUMENT.eq(s.document()));

    assertThat(searches.sample(s.id(), all)).isPresent();
    assertThat(searches.sample(s.id(), t.FLAG.isFalse())).isEmpty();
  }

  @OnEachEngine
  void sortFieldsComeBeforeTheQuerysOwnOrder() {
    assertThat(searches.orders(ANN, ALL, ORDER.TOTAL.desc())).containsExactly(1L, 3L, 2L);
    assertThat(searches.orders(ANN, ALL, ORDER.NOTE.asc().nullsFirst()))
        .containsExactly(2L, 1L, 3L);
    assertThat(searches.orders(ANN, ALL, ORDER.NOTE.desc().nullsLast()))
        .containsExactly(3L, 1L, 2L);
    assertThat(searches.orders(ANN, ALL, ORDER.NOTE.asc().nullsLast())).containsExactly(1L, 3L, 2L);
    assertThat(searches.orders(ANN, ALL, DSL.noField().desc())).containsExactly(1L, 2L, 3L);
    assertThat(searches.find(ANN, List.of(ORDER.STATUS.asc(), ORDER.ID.desc())))
        .containsExactly(ANN_3, ANN_2, ANN_1);
    assertThat(searches.find(BOB, List.of())).containsExactly(BOB_4);
  }

  @OnEachEngine
  void aConditionGoesToEveryNodeOfAMerge() {
    Condition paid = ORDER.STATUS.eq(Status.PAID);

    assertThat(searches.count(paid)).isEqualTo(2);
    assertThat(searches.count(paid.and(USER.GROUP.eq("guest")))).isEqualTo(1);
    Page<Store.Order> first = searches.page(paid, PageRequest.first(1));
    assertThat(first.items()).containsExactly(ANN_1);
    assertThat(searches.page(paid, PageRequest.at(first.next().orElseThrow(), 5)).items())
        .containsExactly(OTHER_1);
  }

  @OnEachEngine
  void aTableThatIsUsedTwiceNeedsItsAlias() {
    var a = ORDER.as("a");
    var b = ORDER.as("b");

    assertThat(searches.pairs(ANN, a.ID.eq(1L).and(b.ID.gt(a.ID)))).containsExactly(2L, 3L);
    assertThatThrownBy(() -> searches.pairs(ANN, ORDER.ID.eq(1L)))
        .hasMessageContaining("say which with as");
    assertThatThrownBy(() -> searches.pairs(ANN, LINE.QUANTITY.eq(1)))
        .hasMessageContaining("has no table line");
  }

  @OnEachEngine(Engine.H2)
  void whatCouldLookPastTheRowIsRefusedBeforeAnythingIsSent() {
    Field<Long> plain = DSL.field("(select max(id) from secret)", Long.class);
    List<Field<Long>> operands =
        List.of(
            plain,
            DSL.field(DSL.name("shardsmith_token"), Long.class),
            DSL.field(DSL.select(DSL.max(ORDER.ID)).from(ORDER)),
            DSL.max(ORDER.ID),
            DSL.rowNumber().over().coerce(Long.class),
            DSL.function("secret", Long.class, ORDER.ID),
            DSL.coalesce(ORDER.ID, plain),
            DSL.abs(ORDER.ID.add(plain)),
            ORDER.ID.as("secret"),
            ORDER.as("secret").ID.cast(Integer.class).coerce(Long.class),
            LINE.ORDER_ID);
    List<Condition> conditions =
        new ArrayList<>(
            List.of(
                DSL.condition("1 = 1) or (secret"),
                DSL.exists(DSL.selectOne().from(LINE)),
                ORDER.ID.in(DSL.select(LINE.ORDER_ID).from(LINE)),
                ORDER.ID.eq(DSL.any(DSL.select(LINE.ORDER_ID).from(LINE))),
                ORDER.NOTE.contains(DSL.field("secret", String.class)),
                ORDER.NOTE.like(DSL.field("secret", String.class)),
                CustomCondition.of((Context<?> context) -> context.sql("secret"))));
    for (Field<Long> operand : operands) {
      conditions.addAll(
          List.of(
              ORDER.ID.eq(operand), ORDER.ID.in(operand), ORDER.ID.between(DSL.val(1L), operand)));
    }
    long callsBefore = fixture.callsOf("Searches.orders");

    for (Condition condition : conditions) {
      assertRefused(() -> searches.orders(ANN, ORDER.ID.gt(0L).andNot(condition)));
    }
    for (Field<Long> operand : operands) {
      assertRefused(() -> searches.orders(ANN, ALL, operand.asc()));
    }
    assertRefused(() -> searches.orders(ANN, ALL, DSL.inline(1).asc()));
    assertThat(fixture.callsOf("Searches.orders")).isEqualTo(callsBefore);
  }

  @OnEachEngine(Engine.H2)
  void aConditionPastTheLimitsIsRefused() {
    Condition deep =
        Stream.iterate(ORDER.ID.eq(1L), DSL::not).skip(20_000).findFirst().orElseThrow();
    Condition wide =
        Stream.iterate(ORDER.ID.eq(1L), c -> c.and(c)).skip(60).findFirst().orElseThrow();

    assertThatThrownBy(() -> searches.orders(ANN, deep)).hasMessageContaining("at most 50 levels");
    assertThatThrownBy(() -> searches.orders(ANN, wide))
        .hasMessageContaining("at most 10000 parts");
  }

  private void assertFinds(Condition condition, long... ids) {
    assertThat(searches.orders(ANN, condition)).isEqualTo(LongStream.of(ids).boxed().toList());
  }

  private static void assertRefused(Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("Searches.orders: ")
        .hasMessageNotContaining("secret");
  }
}
