package io.shardsmith.tests.moves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.move.Move;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The mover dies at each of its steps, while the client goes on writing. */
@Execution(ExecutionMode.CONCURRENT)
class StoppedMoverTest {
  private static final List<String> BEFORE_FLIP =
      List.of(
          "waiting for leases to end",
          "announcing to the target",
          "announcing to the source",
          "installing guards",
          "waiting for earlier writers",
          "copying",
          "catching up",
          "checking the copy",
          "waiting for transactions to end",
          "freezing",
          "sending the last changes",
          "flipping");
  private static final List<String> AFTER_FLIP =
      List.of("taking", "telling the other nodes", "cleaning", "finishing");

  /** Each abort costs a lease, so without this only the two steps beside the flip are tried. */
  private static final boolean EXHAUSTIVE = Boolean.getBoolean("moves.exhaustive");

  private Rig rig;
  private List<Long> moving;
  private long visits;

  @OnEachEngine
  void isResumed(Databases databases) {
    start(databases);
    Runnable work = () -> rig.move(Rig.AWAY);
    for (String step : Stream.concat(BEFORE_FLIP.stream(), AFTER_FLIP.stream()).toList()) {
      rig.killAt(step, work);
      assertThat(rig.mover.pending()).containsExactly(Rig.AWAY);
      // Writers wait out a freeze for seconds before they undo it, so only once here.
      if (EXHAUSTIVE || !step.equals("sending the last changes")) {
        writeAndRead(step);
      }
      work = () -> rig.mover.resume(Throttle.NONE);
    }
    assertThatThrownBy(() -> rig.move(Rig.BACK)).hasMessageContaining("is not finished");
    work.run();
    assertThat(rig.customersOn(1)).isEmpty();
    writeAndRead("the end");
    rig.assertSettled();
  }

  @OnEachEngine
  void isAborted(Databases databases) {
    start(databases);
    for (String step : EXHAUSTIVE ? BEFORE_FLIP : List.of("flipping")) {
      rig.killAt(step, () -> rig.move(Rig.AWAY));
      if (BEFORE_FLIP.indexOf(step) > BEFORE_FLIP.indexOf("announcing to the source")) {
        rig.killAt("deleting the copy", rig.mover::abort);
        writeAndRead("half an abort at " + step);
      }
      rig.mover.abort();
      assertThat(rig.customersOn(1)).isEqualTo(moving);
      assertThat(rig.customersOn(2)).doesNotContainAnyElementsOf(moving);
      writeAndRead(step);
      rig.assertSettled();
    }
    Move move = Rig.AWAY;
    for (String step : EXHAUSTIVE ? AFTER_FLIP : List.of("taking")) {
      Move current = move;
      rig.killAt(step, () -> rig.move(current));
      rig.mover.abort();
      assertThat(rig.customersOn(move.target())).containsAll(moving);
      assertThat(rig.customersOn(move.source())).doesNotContainAnyElementsOf(moving);
      writeAndRead(step);
      rig.assertSettled();
      move = move.equals(Rig.AWAY) ? Rig.BACK : Rig.AWAY;
    }
  }

  private void start(Databases databases) {
    rig = new Rig(databases);
    moving = rig.customersOn(1);
  }

  private void writeAndRead(String step) {
    long customer = moving.get((int) (visits++ % moving.size()));
    long before = rig.shelves.customer(customer).orElseThrow().visits();
    assertThat(rig.shelves.visit(customer)).as(step).isTrue();
    assertThat(rig.shelves.customer(customer).orElseThrow().visits())
        .as(step)
        .isEqualTo(before + 1);
    List<Market.Customer> all = rig.shelves.customers();
    assertThat(all).as(step).hasSize(Rig.CUSTOMERS);
    assertThat(all.stream().mapToLong(Market.Customer::visits).sum()).as(step).isEqualTo(visits);
  }
}
