package io.shardsmith.tests.soak;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Throttle;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * A process that adds or removes one node, or goes on with that. It prints a line for each step.
 */
final class Resharder {
  static final String ADD = "add";
  static final String REMOVE = "remove";
  static final String STEP = "step ";

  private static String lastTask = "";

  private Resharder() {}

  /** Takes the URL of a node, {@link #ADD} and a URL, or {@link #REMOVE} and a name. */
  static void main(String[] arguments) {
    while (true) {
      try (Admin admin = Admin.open(ClusterConfig.ofUrls(arguments[0]), Resharder::print)) {
        admin.resumeMoves(Throttle.NONE);
        if (arguments[1].equals(ADD)) {
          admin.addNode(arguments[2]);
        } else if (admin.status().nodes().stream().anyMatch(it -> it.name().equals(arguments[2]))) {
          admin.removeNode(arguments[2]);
        }
        return;
      } catch (RetryableException | OutcomeUnknownException e) {
        System.out.println(e);
        LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
      } catch (ClusterException e) {
        // A client that has only just lost the target is right to object.
        if (!e.getMessage().contains("a running client cannot reach")) {
          throw e;
        }
      }
    }
  }

  private static synchronized void print(String task, long done, long total) {
    if (!task.equals(lastTask)) {
      lastTask = task;
      System.out.println(STEP + task);
    }
  }
}
