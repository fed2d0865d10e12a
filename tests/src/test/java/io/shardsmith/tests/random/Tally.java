package io.shardsmith.tests.random;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What became of the samples of a run, in all and by construct. */
final class Tally {
  /** A sample, and what there is to say about it. */
  record Remark(Sample sample, String text) {}

  final List<Remark> failures = new ArrayList<>();
  final List<Remark> refusals = new ArrayList<>();

  /** Samples that compile, but that the unsharded database itself rejects. */
  final List<Remark> invalid = new ArrayList<>();

  int generated;
  int agreed;

  /** How many of the agreed samples found or changed a row. */
  int withRows;

  private final Map<String, Integer> generatedByConstruct = new TreeMap<>();
  private final Map<String, Integer> agreedByConstruct = new TreeMap<>();
  private final Map<String, Integer> routes = new TreeMap<>();

  void generated(Sample sample) {
    generated++;
    count(generatedByConstruct, sample.constructs());
  }

  void refused(Sample sample, String error) {
    refusals.add(new Remark(sample, error));
  }

  void invalid(Sample sample, String error) {
    invalid.add(new Remark(sample, error));
  }

  void failed(Sample sample, String report) {
    failures.add(new Remark(sample, report));
  }

  void agreed(Sample sample, String route, boolean foundRows) {
    agreed++;
    withRows += foundRows ? 1 : 0;
    count(agreedByConstruct, sample.constructs());
    count(routes, List.of(route));
  }

  /** The texts of the shortest samples, which are the easiest to understand. */
  static List<String> shortest(List<Remark> remarks, int most) {
    return remarks.stream()
        .sorted(
            Comparator.comparingInt((Remark remark) -> remark.sample().sql().length())
                .thenComparing(Remark::text))
        .limit(most)
        .map(Remark::text)
        .toList();
  }

  String summary() {
    Map<String, Integer> tags = new TreeMap<>();
    count(tags, refusals.stream().map(r -> r.text().substring(1, r.text().indexOf(']'))).toList());
    var text =
        new StringBuilder(
            """
            %d generated: %d agree (%d of them with rows), %d fail, %d refused, %d invalid
            routes: %s
            refusals: %s
            generated  agree  construct
            """
                .formatted(
                    generated,
                    agreed,
                    withRows,
                    failures.size(),
                    refusals.size(),
                    invalid.size(),
                    routes,
                    tags));
    generatedByConstruct.forEach((construct, count) ->
        text.append(
            "%9d %6d  %s\n"
                .formatted(count, agreedByConstruct.getOrDefault(construct, 0), construct)));
    return text.toString();
  }

  private static void count(Map<String, Integer> counts, Collection<String> names) {
    names.forEach(name -> counts.merge(name, 1, Integer::sum));
  }
}
