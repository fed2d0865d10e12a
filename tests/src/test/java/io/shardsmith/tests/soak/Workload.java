package io.shardsmith.tests.soak;

import java.util.Random;

/** What a client process does over and over, on several threads. */
interface Workload extends AutoCloseable {
  int CLIENTS = 3;
  int THREADS = 4;

  /**
   * Does one operation.
   *
   * @param worker the same for one thread of one client, however often that is restarted
   * @param id unique in the soak
   */
  void step(int worker, long id, Random random, Journal journal);

  @Override
  void close();
}
