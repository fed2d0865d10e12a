package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import picocli.CommandLine.Mixin;

/** A command that works on a cluster. */
abstract class ClusterCommand extends BaseCommand {
  @Mixin Login login = new Login();

  /** Returns the exit status. */
  abstract int run(Admin admin, Terminal terminal);

  @Override
  final int run(Terminal terminal) {
    try (Admin admin = Admin.open(login.config(), terminal.progressBar())) {
      return run(admin, terminal);
    }
  }
}
