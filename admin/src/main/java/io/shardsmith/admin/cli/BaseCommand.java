package io.shardsmith.admin.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every command has. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class BaseCommand implements Callable<Integer> {
  @Option(names = "--json", order = 20, description = "Print the result as JSON.")
  boolean json;

  /** Returns the exit status. */
  abstract int run(Terminal terminal);

  @Override
  public final Integer call() {
    var terminal = new Terminal(json);
    try (var _ = terminal.progressBar()) {
      return run(terminal);
    }
  }
}
