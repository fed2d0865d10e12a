package io.shardsmith.benchmarks;

import com.sun.management.ThreadMXBean;
import io.shardsmith.tests.Proxy;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The CPU time and allocation of some threads, by thread id. */
record Usage(Map<Long, Long> cpuNanos, Map<Long, Long> bytes) {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  /** So far, of the threads whose name matches. Virtual threads count under their carriers. */
  static Usage now(Predicate<String> threadName) {
    var usage = new Usage(new HashMap<>(), new HashMap<>());
    for (ThreadInfo thread : THREADS.getThreadInfo(THREADS.getAllThreadIds())) {
      if (thread != null && threadName.test(thread.getThreadName())) {
        long id = thread.getThreadId();
        usage.cpuNanos.put(id, THREADS.getThreadCpuTime(id));
        usage.bytes.put(id, THREADS.getThreadAllocatedBytes(id));
      }
    }
    return usage;
  }

  /** Leaves out the proxies, and the calling thread, which measures. */
  static Predicate<String> allButTheHarness() {
    return Predicate.not(Set.of(Proxy.THREAD_NAME, Thread.currentThread().getName())::contains);
  }

  long cpuNanosSince(Usage before) {
    return growth(before.cpuNanos, cpuNanos);
  }

  long bytesSince(Usage before) {
    return growth(before.bytes, bytes);
  }

  /** A thread that ended while it was being read gives -1. */
  private static long growth(Map<Long, Long> before, Map<Long, Long> after) {
    return after.entrySet().stream()
        .mapToLong(
            thread -> Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L)))
        .sum();
  }
}
