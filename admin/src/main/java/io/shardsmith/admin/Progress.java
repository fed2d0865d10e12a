package io.shardsmith.admin;

/** Hears how far long work has come. It is called from several threads. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (_, _, _) -> {};

  /**
   * Reports on a task.
   *
   * @param total an estimate of its rows, or 0 for a task that has none to count
   */
  void update(String task, long done, long total);
}
