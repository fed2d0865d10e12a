package io.shardsmith.benchmarks;

/** What one contestant did in one short turn. */
record Slice(long calls, double callsPerSecond, double cpuMicros, double kilobytes) {
  double cpuMicrosPerCall() {
    return cpuMicros / calls;
  }
}
