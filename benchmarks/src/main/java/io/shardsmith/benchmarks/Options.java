package io.shardsmith.benchmarks;

import io.shardsmith.tests.Engine;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The command line: {@code name=value} settings, and the names of workloads. */
record Options(
    int nodes,
    int clients,
    Duration latency,
    Duration time,
    Duration idle,
    int messageRounds,
    boolean metrics,
    int ranges,
    int copiedRows,
    int stalls,
    int outages,
    int starts,
    boolean virtual,
    Optional<Engine> shapes,
    List<Workload> workloads) {

  static Options parse(String... arguments) {
    Map<String, String> settings = new HashMap<>();
    Set<Workload> chosen = new HashSet<>();
    for (String argument : arguments) {
      String[] parts = argument.split("=", 2);
      if (parts.length == 2) {
        settings.put(parts[0], parts[1]);
      } else {
        chosen.add(Workload.named(argument));
      }
    }
    var options =
        new Options(
            take(settings, "nodes", 4, 1),
            take(settings, "clients", Runtime.getRuntime().availableProcessors(), 1),
            Duration.ofMillis(take(settings, "latency", 0, 0)),
            Duration.ofSeconds(take(settings, "seconds", 8, 1)),
            Duration.ofSeconds(take(settings, "idle", 0, 0)),
            take(settings, "messages", 0, 0),
            take(settings, "metrics", 0, 0) > 0,
            take(settings, "ranges", 0, 0),
            take(settings, "copy", 0, 0),
            take(settings, "stalls", 0, 0),
            take(settings, "outages", 0, 0),
            take(settings, "starts", 0, 0),
            take(settings, "virtual", 0, 0) > 0,
            Optional.ofNullable(settings.remove("shapes"))
                .map(engine -> Engine.valueOf(engine.toUpperCase(Locale.ROOT))),
            Workload.ALL.stream()
                .filter(each -> chosen.isEmpty() || chosen.contains(each))
                .toList());
    if (!settings.isEmpty()) {
      throw new IllegalArgumentException(
          "Unknown settings "
              + settings.keySet()
              + ". docs/benchmarks.md lists those that there are");
    }
    return options;
  }

  private static int take(Map<String, String> settings, String name, int byDefault, int least) {
    String text = Objects.requireNonNullElse(settings.remove(name), String.valueOf(byDefault));
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least) {
      throw new IllegalArgumentException(name + " must be a whole number, at least " + least);
    }
    return Integer.parseInt(text);
  }
}
