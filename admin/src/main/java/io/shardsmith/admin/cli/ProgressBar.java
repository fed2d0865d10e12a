package io.shardsmith.admin.cli;

import io.shardsmith.admin.Progress;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;

/** Draws one line again and again on a terminal. A log gets a line now and then instead. */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 20;
  private static final Duration REDRAWING = Duration.ofMillis(100);
  private static final Duration LOGGING = Duration.ofSeconds(5);

  private final PrintStream out;
  private final boolean interactive;
  private long drawnNanos = System.nanoTime();
  private int drawnLength;
  private String task = "";
  private long startNanos;
  private long startDone;

  ProgressBar(PrintStream out, boolean interactive) {
    this.out = out;
    this.interactive = interactive;
  }

  @Override
  public synchronized void update(String task, long done, long total) {
    long now = System.nanoTime();
    boolean starts = !task.equals(this.task);
    if (starts) {
      this.task = task;
      startNanos = now;
      startDone = done;
    }
    if ((starts && interactive)
        || now - drawnNanos > (interactive ? REDRAWING : LOGGING).toNanos()) {
      drawnNanos = now;
      draw(Terminal.printable(task) + (total == 0 ? "" : measure(done, total, now - startNanos)));
    }
  }

  /** Clears the line. A later update draws it again. */
  @Override
  public synchronized void close() {
    if (drawnLength > 0) {
      draw("");
      out.print('\r');
    }
  }

  private String measure(long done, long total, long nanos) {
    int filled = (int) (WIDTH * done / total);
    String bar =
        " [%s%s] %3d%%"
            .formatted("#".repeat(filled), "-".repeat(WIDTH - filled), 100 * done / total);
    if (done == startDone) {
      return bar;
    }
    long left = (long) (nanos / 1e9 * (double) (total - done) / (double) (done - startDone));
    return bar + String.format(Locale.ROOT, " %d:%02d left", left / 60, left % 60);
  }

  private void draw(String line) {
    if (interactive) {
      out.print('\r' + line + " ".repeat(Math.max(0, drawnLength - line.length())));
      drawnLength = line.length();
    } else {
      out.println(line);
    }
  }
}
