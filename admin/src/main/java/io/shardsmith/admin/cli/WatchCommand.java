package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.Proposal;
import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.Watcher;
import io.shardsmith.admin.text.TypedNumber;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "watch",
    description = "Keep looking for nodes that are too large or too busy, and propose moves.",
    footer = {"", "Example:", "  shardsmith watch --max-size 400GB --max-calls 20000"})
final class WatchCommand extends ClusterCommand {
  @Option(
      names = "--max-size",
      paramLabel = "SIZE",
      order = 1,
      description = "The most that a node's sharded tables should take, such as 400GB.")
  @Nullable String maxSize;

  @Option(
      names = "--max-calls",
      paramLabel = "COUNT",
      order = 2,
      description = "The most reads and writes that a node should take in a second.")
  @Nullable String maxCalls;

  @Option(
      names = "--every",
      paramLabel = "SECONDS",
      order = 3,
      description = "The pause between looks; by default 60.")
  int seconds = 60;

  @Option(
      names = "--looks",
      paramLabel = "COUNT",
      order = 4,
      description = "Stop after this many looks, which must be 3 or more.")
  long looks = Long.MAX_VALUE;

  @Option(names = "--yes", order = 5, description = "Make each proposed move without asking.")
  boolean yes;

  @Mixin ThrottleOptions speed = new ThrottleOptions();

  record Outcome(Watcher.Cause cause, String text, @Nullable Plan plan, boolean applied) {}

  @Override
  int run(Admin admin, Terminal terminal) {
    if (seconds < 1 || looks < Watcher.LOOKS) {
      throw new IllegalArgumentException(
          "--every must be at least 1, and --looks at least " + Watcher.LOOKS);
    }
    Throttle throttle = speed.throttle();
    Watcher watcher = admin.watcher(limits());
    int status = Main.SUCCESS;
    for (long look = 0; look < looks; look++) {
      LockSupport.parkNanos(look == 0 ? 0 : Duration.ofSeconds(seconds).toNanos());
      Optional<Watcher.Alert> alert = watcher.look();
      if (alert.isPresent() && !act(alert.get(), throttle, terminal)) {
        status = Main.FAILURE;
      }
    }
    return status;
  }

  /** Returns whether a move was made. */
  private boolean act(Watcher.Alert alert, Throttle throttle, Terminal terminal) {
    var lines = new ArrayList<>(List.of(alert.text()));
    if (alert.proposal().isEmpty()) {
      terminal.result(new Outcome(alert.cause(), alert.text(), null, false), lines);
      return false;
    }
    Proposal proposal = alert.proposal().get();
    lines.addAll(PlanText.of(proposal.plan()));
    if (!terminal.agrees(lines, yes)) {
      return false;
    }
    proposal.apply(throttle);
    terminal.result(
        new Outcome(alert.cause(), alert.text(), proposal.plan(), true), List.of("Done."));
    return true;
  }

  private Watcher.Limits limits() {
    if (maxSize == null && maxCalls == null) {
      throw new IllegalArgumentException("give --max-size, --max-calls or both");
    }
    return new Watcher.Limits(
        maxSize == null ? Long.MAX_VALUE : Flags.read("--max-size", maxSize, TypedNumber::bytes),
        maxCalls == null ? Long.MAX_VALUE : Flags.read("--max-calls", maxCalls, TypedNumber::rows));
  }
}
