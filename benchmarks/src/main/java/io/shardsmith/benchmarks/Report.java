package io.shardsmith.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The results as a Markdown table. A triple is Shardsmith, JDBC and ShardingSphere. */
final class Report {
  static final String HEADER =
      """
      | Workload | Calls/s | Throughput ÷ JDBC's | ÷ ShardingSphere's | CPU ÷ JDBC's | CPU µs/call | KB/call |
      | --- | ---: | ---: | ---: | ---: | ---: | ---: |\
      """;

  static final String PAIR_HEADER =
      """
      | Call | Calls/s | Throughput ÷ JDBC's | CPU µs/call | Bytes/call more |
      | --- | ---: | ---: | ---: | ---: |\
      """;

  private Report() {}

  static String row(String workload, List<Slice> shardsmith, List<Slice> jdbc, List<Slice> sphere) {
    List<List<Slice>> all = List.of(shardsmith, jdbc, sphere);
    return Stream.of(
            workload,
            triple(all, "%,.0f", Report::medianThroughput),
            ratio(shardsmith, jdbc, Slice::callsPerSecond),
            ratio(shardsmith, sphere, Slice::callsPerSecond),
            ratio(shardsmith, jdbc, Slice::cpuMicrosPerCall),
            triple(all, "%,.1f", slices -> perCall(slices, Slice::cpuMicros)),
            triple(all, "%,.1f", slices -> perCall(slices, Slice::kilobytes)))
        .collect(joining(" | ", "| ", " |"));
  }

  /** Without ShardingSphere. */
  static String pairRow(String call, List<Slice> shardsmith, List<Slice> jdbc) {
    List<List<Slice>> both = List.of(shardsmith, jdbc);
    double moreBytes =
        1000 * (perCall(shardsmith, Slice::kilobytes) - perCall(jdbc, Slice::kilobytes));
    return Stream.of(
            call,
            triple(both, "%,.0f", Report::medianThroughput),
            ratio(shardsmith, jdbc, Slice::callsPerSecond),
            triple(both, "%,.1f", slices -> perCall(slices, Slice::cpuMicros)),
            String.format(Locale.ROOT, "%,.0f", moreBytes))
        .collect(joining(" | ", "| ", " |"));
  }

  static double medianSpeedRatio(List<Slice> ours, List<Slice> theirs) {
    return quantile(ratios(ours, theirs, Slice::callsPerSecond), 0.5);
  }

  static String geometricMean(List<Double> ratios) {
    return String.format(
        Locale.ROOT,
        "%nThe geometric mean of %d workloads is %.2f times ShardingSphere's throughput.",
        ratios.size(),
        Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow()));
  }

  private static double[] ratios(
      List<Slice> ours, List<Slice> theirs, ToDoubleFunction<Slice> measure) {
    return IntStream.range(0, ours.size())
        .mapToDouble(round ->
            measure.applyAsDouble(ours.get(round)) / measure.applyAsDouble(theirs.get(round)))
        .sorted()
        .toArray();
  }

  /** The median of the rounds' ratios, and the range of their middle half. */
  private static String ratio(
      List<Slice> ours, List<Slice> theirs, ToDoubleFunction<Slice> measure) {
    double[] ratios = ratios(ours, theirs, measure);
    return String.format(
        Locale.ROOT,
        "**%.2f** (%.2f–%.2f)",
        quantile(ratios, 0.5),
        quantile(ratios, 0.25),
        quantile(ratios, 0.75));
  }

  private static String triple(
      List<List<Slice>> contestants, String format, ToDoubleFunction<List<Slice>> figure) {
    return contestants.stream()
        .map(slices -> String.format(Locale.ROOT, format, figure.applyAsDouble(slices)))
        .collect(joining(" / "));
  }

  private static double medianThroughput(List<Slice> slices) {
    return quantile(slices.stream().mapToDouble(Slice::callsPerSecond).sorted().toArray(), 0.5);
  }

  /** A mean, since a median would miss background work that comes only now and then. */
  private static double perCall(List<Slice> slices, ToDoubleFunction<Slice> cost) {
    return slices.stream().mapToDouble(cost).sum() / slices.stream().mapToLong(Slice::calls).sum();
  }

  private static double quantile(double[] sorted, double fraction) {
    double place = fraction * (sorted.length - 1);
    double below = sorted[(int) place];
    return below + (place % 1) * (sorted[(int) Math.ceil(place)] - below);
  }
}
