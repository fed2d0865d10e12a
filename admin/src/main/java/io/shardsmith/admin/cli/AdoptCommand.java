package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.AdoptionProgress;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.Survey;
import io.shardsmith.admin.Survey.Difference;
import io.shardsmith.admin.text.Figures;
import io.shardsmith.runtime.ClusterConfig;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "adopt",
    description =
        "Make an existing database the first node, while it serves. Run it again to go on after a stop.",
    footer = {
      "",
      "Example:",
      "  export SHARDSMITH_URL=jdbc:postgresql://db1/shop SHARDSMITH_USER=shop",
      "  shardsmith adopt --model model.json --write-migration V7__shard.sql",
      "  shardsmith adopt --model model.json --follow   # after the migration; then deploy",
      "  shardsmith adopt --fence"
    })
final class AdoptCommand extends BaseCommand {
  private static final Duration FOLLOWING = Duration.ofSeconds(1);

  @Mixin Login login = new Login();

  @Option(
      names = "--model",
      paramLabel = "FILE",
      order = 1,
      description =
          "The model.json that the build wrote under META-INF/shardsmith. Without it, only other writers' rows are caught up with.")
  @Nullable Path model;

  @Option(
      names = "--write-migration",
      paramLabel = "FILE",
      order = 2,
      description = "Only compare, and save the migration to this new file.")
  @Nullable Path migrationFile;

  @Option(
      names = "--follow",
      order = 3,
      description = "Go on catching up with other writers, until they are fenced off.")
  boolean follow;

  @Option(
      names = "--fence",
      order = 4,
      description = "Finish: make the database refuse writers that do not use Shardsmith.")
  boolean fence;

  @Option(names = "--yes", order = 5, description = "Agree to the plan.")
  boolean yes;

  @Override
  int run(Terminal terminal) {
    if (fence && follow) {
      throw new IllegalArgumentException("give --follow or --fence, not both");
    }
    if (model == null && migrationFile != null) {
      throw new IllegalArgumentException("--write-migration needs --model");
    }
    ClusterConfig config = login.config();
    var done = new AdoptionProgress(0, 0, false);
    if (model != null) {
      Survey survey = Admin.survey(config, model);
      if (!survey.fits() || migrationFile != null) {
        return report(survey, terminal);
      }
      if (!survey.begun() && !terminal.agrees(plan(survey), yes)) {
        return Main.FAILURE;
      }
      done = Admin.adopt(config, model, terminal.progressBar());
    }
    try (Admin admin = Admin.open(config, follow ? Progress.NONE : terminal.progressBar())) {
      done = done.then(admin.catchUpWithOtherWriters());
      while (follow && !done.fenced()) {
        String rows = Figures.number(done.captured());
        terminal
            .progressBar()
            .update(
                "clients can start; following other writers, who have changed " + rows + " rows",
                0,
                0);
        LockSupport.parkNanos(FOLLOWING.toNanos());
        done = done.then(admin.catchUpWithOtherWriters());
      }
      if (fence && !done.fenced()) {
        if (!terminal.agrees(fencePlan(admin, done), yes)) {
          return Main.FAILURE;
        }
        done = done.then(admin.fenceOtherWriters());
      }
    }
    terminal.result(done, describe(done));
    return Main.SUCCESS;
  }

  private int report(Survey survey, Terminal terminal) {
    var lines = new ArrayList<String>();
    for (Difference difference : survey.differences()) {
      String kind = difference.refusal() ? "refused" : "differs";
      lines.add("-- %s: %s: %s".formatted(kind, difference.table(), difference.problem()));
      lines.add("--   " + difference.remedy());
    }
    if (survey.fits()) {
      lines.add("-- The database fits the model.");
    } else if (!survey.refusals().isEmpty()) {
      lines.add("-- Deal with what is refused, and run adopt again for the migration.");
    } else if (migrationFile == null) {
      lines.addAll(survey.script().lines().toList());
    } else {
      write(migrationFile, survey.script());
      lines.add("-- Apply " + migrationFile + ", and run adopt again.");
    }
    terminal.result(survey, lines);
    return survey.fits() ? Main.SUCCESS : Main.FAILURE;
  }

  private static void write(Path file, String script) {
    try {
      Files.writeString(file, script, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException _) {
      throw new IllegalArgumentException("the file that --write-migration names exists already");
    } catch (IOException _) {
      throw new IllegalArgumentException("cannot create the file that --write-migration names");
    }
  }

  private static List<String> plan(Survey survey) {
    var plan = new ArrayList<String>();
    plan.add("The database fits the model. While it serves, this will:");
    plan.add("  add Shardsmith's own tables, and a token to every row of a sharded table");
    plan.add("  build the global indexes");
    plan.add("  add triggers that log what other writers change");
    if (!survey.otherTables().isEmpty()) {
      plan.add(
          "  leave these tables on this node alone: " + String.join(", ", survey.otherTables()));
    }
    return plan;
  }

  private static List<String> fencePlan(Admin admin, AdoptionProgress done) {
    var plan = new ArrayList<String>();
    if (done.captured() > 0) {
      plan.add(
          "Other writers have changed %s rows lately.".formatted(Figures.number(done.captured())));
    }
    plan.add("This will:");
    admin.fencePlan().forEach(step -> plan.add("  " + step));
    return plan;
  }

  private static List<String> describe(AdoptionProgress done) {
    return List.of(
        "Went through %s rows, and caught up with %s that other writers changed."
            .formatted(Figures.number(done.rows()), Figures.number(done.captured())),
        done.fenced()
            ? "Other writers are fenced off, so add-node can spread the data."
            : "Deploy the version that uses Shardsmith. When no other writer is left, run adopt --fence.");
  }
}
