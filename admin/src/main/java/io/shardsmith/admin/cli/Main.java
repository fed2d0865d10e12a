package io.shardsmith.admin.cli;

import io.shardsmith.runtime.ShardsmithException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command, and turns every failure into one line and an exit status. */
@Command(
    name = "shardsmith",
    description = "Inspects, checks and changes a live Shardsmith cluster.",
    subcommands = {
      SizeCommand.class,
      AnalyzeCommand.class,
      AdoptCommand.class,
      StatusCommand.class,
      AddNodeCommand.class,
      RemoveNodeCommand.class,
      RebalanceCommand.class,
      SplitCommand.class,
      MergeCommand.class,
      PinCommand.class,
      UnpinCommand.class,
      SaltCommand.class,
      UnsaltCommand.class,
      WatchCommand.class,
      ReplaceNodeCommand.class,
      VerifyCommand.class,
      MigrateCommand.class,
      BuildIndexCommand.class,
      DropIndexCommand.class,
      ExportCommand.class,
      EraseCommand.class,
      DetachCommand.class,
      RetryCommand.class,
      DropMessageCommand.class
    },
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Example:",
      "  shardsmith status --url jdbc:postgresql://db1/shop --user shop",
      "",
      "Exit status: 0 success, 1 a finding or failure, 2 a usage error."
    })
public final class Main {
  static final int SUCCESS = 0;
  static final int FAILURE = 1;
  static final int USAGE = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    // Background work logs its failures with stack traces; a command reports its own.
    LogManager.getLogManager().reset();
    System.exit(run(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true);
  }

  static int run(String[] arguments) {
    var terminal = new Terminal(List.of(arguments).contains("--json"));
    return commandLine()
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((error, _) -> {
          String command = error.getCommandLine().getCommandSpec().qualifiedName();
          terminal.fail(describe(error) + "; see " + command + " --help");
          return USAGE;
        })
        .setExecutionExceptionHandler((error, command, _) -> {
          terminal.fail(explain(error, command));
          return error instanceof IllegalArgumentException ? USAGE : FAILURE;
        })
        .execute(arguments);
  }

  private static String explain(Exception error, CommandLine command) {
    if (!(error instanceof ShardsmithException
        || error instanceof IllegalArgumentException
        || error instanceof UncheckedIOException)) {
      return "failed with " + error;
    }
    String message = String.valueOf(error.getMessage());
    return command.getMixins().get("login") instanceof Login login
            && message.contains("the login was refused")
        ? message + login.doubt().map(doubt -> "; " + doubt).orElse("")
        : message;
  }

  /**
   * What was typed in the wrong place may be a password, so only the name of a flag is repeated.
   */
  private static String describe(ParameterException error) {
    if (!(error instanceof UnmatchedArgumentException unmatched)) {
      return String.valueOf(error.getMessage())
          .replaceFirst("(?s)(:| but found| with) '(?!(--[a-z-]+(=[A-Z_]+)?|INDEX)').*", "");
    }
    String first = unmatched.getUnmatched().getFirst();
    CommandLine command = error.getCommandLine();
    if (first.startsWith("--")) {
      String flag = first.replaceFirst("(?s)[^a-zA-Z-].*", "");
      return flag.startsWith("--pass")
          ? "a password goes in SHARDSMITH_PASSWORD or --password-file"
          : "unknown flag " + flag;
    }
    if (command.getSubcommands().isEmpty()) {
      return first.startsWith("-")
          ? "unknown flag " + first.substring(0, Math.min(2, first.length()))
          : "an argument has no flag before it";
    }
    return "unknown command; use one of " + String.join(", ", command.getSubcommands().keySet());
  }
}
