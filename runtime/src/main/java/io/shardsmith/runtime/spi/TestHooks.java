package io.shardsmith.runtime.spi;

import io.shardsmith.runtime.Database;

/** What the testkit needs of a client, besides its public methods. */
public final class TestHooks {
  private TestHooks() {}

  public static boolean isOpen(Database database) {
    return GeneratedDatabase.engineOf(database).isOpen();
  }

  /** Forgets the results of every {@code @Cached} method. */
  public static void clearCaches(Database database) {
    GeneratedDatabase.engineOf(database).clearCaches();
  }
}
