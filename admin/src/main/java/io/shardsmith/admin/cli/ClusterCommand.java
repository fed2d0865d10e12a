package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that works on a cluster. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class ClusterCommand implements Callable<Integer> {
  @Mixin Login login = new Login();

  @Option(names = "--json", order = 20, description = "Print the result as JSON.")
  boolean json;

  /** Returns the exit status. */
  abstract int run(Admin admin, Terminal terminal);

  @Override
  public final Integer call() {
    var terminal = new Terminal(json);
    try (var bar = terminal.progressBar();
        Admin admin = Admin.open(login.config(), bar)) {
      return run(admin, terminal);
    }
  }
}
