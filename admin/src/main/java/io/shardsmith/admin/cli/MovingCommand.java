package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Change;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.Proposal;
import io.shardsmith.admin.Throttle;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that changes which node holds what: it plans, asks, and then moves. */
abstract class MovingCommand extends ClusterCommand {
  @Option(names = "--dry-run", order = 5, description = "Print the plan, and change nothing.")
  boolean dryRun;

  @Option(names = "--yes", order = 5, description = "Agree to the plan.")
  boolean yes;

  @Mixin ThrottleOptions limits = new ThrottleOptions();

  @Option(names = "--resume", order = 7, description = "Finish the moves of a stopped command.")
  boolean resume;

  @Option(
      names = "--abort",
      order = 7,
      description = "Give up those moves instead. Ranges that have flipped stay where they are.")
  boolean abort;

  record Outcome(Plan plan, boolean applied) {}

  /** Not asked for by {@code --resume} or {@code --abort}, so the parser requires no argument. */
  abstract Change change();

  @Override
  final int run(Admin admin, Terminal terminal) {
    if (Stream.of(dryRun, resume, abort).filter(given -> given).count() > 1) {
      throw new IllegalArgumentException("give only one of --dry-run, --resume and --abort");
    }
    Throttle throttle = limits.throttle();
    if (resume || abort) {
      boolean found = resume ? admin.resumeMoves(throttle) : admin.abortMoves();
      String done = resume ? "The moves are finished." : "The moves are given up.";
      terminal.result(
          Map.of(resume ? "resumed" : "aborted", found),
          List.of(found ? done : "No move is unfinished."));
      return Main.SUCCESS;
    }
    Proposal proposal = admin.propose(change());
    Plan plan = proposal.plan();
    if (dryRun || plan.isEmpty()) {
      terminal.result(new Outcome(plan, false), PlanText.of(plan));
      return Main.SUCCESS;
    }
    if (!terminal.agrees(PlanText.of(plan), yes)) {
      return Main.FAILURE;
    }
    proposal.apply(throttle);
    terminal.result(new Outcome(plan, true), List.of("Done."));
    return Main.SUCCESS;
  }

  static String required(@Nullable String value, String what) {
    if (value == null) {
      throw new IllegalArgumentException("give " + what);
    }
    return value;
  }
}
