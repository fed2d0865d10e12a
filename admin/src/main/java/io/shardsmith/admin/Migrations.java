package io.shardsmith.admin;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The application's Flyway migrations, and how to run them.
 *
 * @param folder holds files such as {@code V2__add_tier.sql}
 * @param model the {@code model.json} of the version that is about to be deployed
 * @param baseline the version that a node without a history has already
 * @param retryFailed whether to run a migration again that failed with part of it done
 */
public record Migrations(Path folder, @Nullable Path model, String baseline, boolean retryFailed) {
  public Migrations {
    if (!baseline.matches("\\d{1,30}([._]\\d{1,30}){0,9}")) {
      throw new IllegalArgumentException("a baseline is a version, such as 7 or 2.1");
    }
  }

  public static Migrations in(Path folder) {
    return new Migrations(folder, null, "0", false);
  }

  /** Stores this model afterwards, and readies its new tables and global indexes. */
  public Migrations withModel(Path modelFile) {
    return new Migrations(folder, modelFile, baseline, retryFailed);
  }

  public Migrations withBaseline(String version) {
    return new Migrations(folder, model, version, retryFailed);
  }

  /** Says that the statements which ran before the failure are undone, or can run twice. */
  public Migrations retryingFailed() {
    return new Migrations(folder, model, baseline, true);
  }
}
