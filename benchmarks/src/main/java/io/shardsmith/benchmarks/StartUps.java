package io.shardsmith.benchmarks;

import io.shardsmith.benchmarks.contestant.FirstRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Times each contestant from the start of a new JVM to its first row. */
final class StartUps {
  private StartUps() {}

  static String time(List<String> urls, int rounds) throws IOException, InterruptedException {
    Map<String, List<Long>> nanos = new LinkedHashMap<>();
    var answers = new HashSet<String>();
    for (int round = 0; round < rounds; round++) {
      for (String contestant : FirstRow.CONTESTANTS) {
        long start = System.nanoTime();
        Process process = start(contestant, urls);
        answers.add(process.inputReader().readLine());
        nanos.computeIfAbsent(contestant, _ -> new ArrayList<>()).add(System.nanoTime() - start);
        process.waitFor();
      }
    }
    if (answers.size() != 1 || answers.contains(null)) {
      throw new IllegalStateException("The first rows differ: " + answers);
    }
    return nanos.entrySet().stream()
        .map(times ->
            String.format(
                Locale.ROOT,
                "%s %.2f s",
                times.getKey(),
                times.getValue().stream().sorted().toList().get(rounds / 2) / 1e9))
        .collect(Collectors.joining(", ", "From JVM start to the first row: ", "."));
  }

  private static Process start(String contestant, List<String> urls) throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-cp",
                System.getProperty("java.class.path"),
                FirstRow.class.getName(),
                contestant));
    command.addAll(urls);
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
