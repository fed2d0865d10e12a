package io.shardsmith.admin.migrate;

import io.shardsmith.admin.Migrations;
import io.shardsmith.admin.SchemaVersions;
import io.shardsmith.admin.SchemaVersions.Failure;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.MigrationHistory;
import io.shardsmith.admin.adopt.Adoption;
import io.shardsmith.admin.move.dialect.Rows;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.core.api.output.ValidateResult;
import org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension;

/** Flyway on one node. */
final class NodeMigrator {
  private static final Pattern LINE = Pattern.compile("(?m)^Line\\s*: (\\d+)");

  private final AdminCluster cluster;
  private final Node node;
  private final Flyway flyway;
  private int applied;
  private String script = "";
  private int statementsDone;

  NodeMigrator(AdminCluster cluster, Node node, Migrations migrations) {
    this.cluster = cluster;
    this.node = node;
    FluentConfiguration settings =
        Flyway.configure(NodeMigrator.class.getClassLoader())
            .dataSource(new MigrationConnections(cluster, node))
            .locations("filesystem:" + migrations.folder().toAbsolutePath())
            .table(MigrationHistory.TABLE)
            // The system tables make even a new cluster's schema one that is not empty.
            .baselineOnMigrate(true)
            .baselineVersion(migrations.baseline())
            .validateMigrationNaming(true)
            .ignoreMigrationPatterns("*:future", "*:pending")
            .callbacks(new Listener());
    // These two let a script create an index concurrently.
    settings.mixed(true);
    settings
        .getConfigurationExtension(PostgreSQLConfigurationExtension.class)
        .setTransactionalLock(false);
    this.flyway = settings.load();
  }

  SchemaVersions.OfNode version() {
    List<MigrationInfo> all = history();
    String version =
        all.stream()
            .filter(it -> it.isVersioned() && it.isApplied() && !it.getState().isFailed())
            .map(MigrationInfo::getVersion)
            .max(Comparator.naturalOrder())
            .map(Object::toString)
            .orElse(null);
    long left = all.stream().filter(it -> isPending(it) || it.getState().isFailed()).count();
    return new SchemaVersions.OfNode(node.name(), version, applied, (int) left);
  }

  List<Path> pendingFiles() {
    return history().stream()
        .filter(NodeMigrator::isPending)
        .map(it -> Path.of(it.getPhysicalLocation()))
        .toList();
  }

  Optional<Failure> earlierFailure() {
    return history().stream()
        .filter(it -> it.getState().isFailed())
        .findFirst()
        .map(it -> new Failure(node.name(), it.getScript(), "an earlier run stopped in it", true));
  }

  /** Not Flyway's repair, which would also accept scripts that have changed since they ran. */
  void forgetFailure() {
    String delete = "delete from \"" + MigrationHistory.TABLE + "\" where not \"success\"";
    boolean backquotes = cluster.vendor().dialect() == Dialect.MARIADB;
    node.use(
        session -> session.update(BoundSql.system(backquotes ? delete.replace('"', '`') : delete)));
  }

  void validate() {
    ValidateResult result = explaining(flyway::validateWithResult);
    if (!result.validationSuccessful) {
      String reason =
          result.invalidMigrations.stream()
              .findFirst()
              .map(invalid -> invalid.errorDetails)
              .orElse(result.errorDetails)
              .errorMessage;
      throw new ClusterException(
          "the migrations do not fit the history of %s: %s"
              .formatted(node.name(), reason.lines().findFirst().orElse("")));
    }
  }

  Optional<Failure> migrate() {
    // The replicated writes that it still lacks were made for the schema as it is now.
    cluster.catchUp(node, cluster.catalog().run(MapStore::state).replicated());
    try {
      flyway.migrate();
      return Optional.empty();
    } catch (FlywayException e) {
      boolean recorded = earlierFailure().isPresent();
      if (recorded && statementsDone == 0) {
        forgetFailure();
      }
      String failed = script.isEmpty() ? "Flyway" : script;
      return Optional.of(
          new Failure(node.name(), failed, reasonOf(e), recorded && statementsDone > 0));
    }
  }

  private List<MigrationInfo> history() {
    return List.of(explaining(() -> flyway.info().all()));
  }

  private static boolean isPending(MigrationInfo migration) {
    return migration.getState() == MigrationState.PENDING;
  }

  private <R> R explaining(Supplier<R> work) {
    try {
      return work.get();
    } catch (FlywayException e) {
      throw new ClusterException("Flyway failed on " + node.name() + ": " + reasonOf(e));
    }
  }

  /** Only an error about names or syntax is quoted, since any other may hold a row's values. */
  private String reasonOf(FlywayException error) {
    String line =
        LINE.matcher(String.valueOf(error.getMessage()))
            .results()
            .findFirst()
            .map(match -> "at line " + match.group(1) + ", ")
            .orElse("");
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof ShardsmithException ours) {
        return String.valueOf(ours.getMessage());
      }
      if (cause instanceof SQLException refusal) {
        return line
            + (String.valueOf(refusal.getSQLState()).startsWith("42")
                ? String.valueOf(refusal.getMessage()).lines().findFirst().orElse("")
                : withoutValues(refusal));
      }
    }
    return String.valueOf(error.getMessage()).strip();
  }

  /** Words an error as any other from that node is worded. */
  private String withoutValues(SQLException error) {
    try {
      return node.run(session ->
          session.<String>lend((_, _) -> {
            throw error;
          }));
    } catch (ShardsmithException e) {
      return String.valueOf(e.getMessage());
    }
  }

  /** Before each script, since on MariaDB Flyway clears the session's variables. */
  private void passFence(Connection connection) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(Adoption.letIn(cluster.vendor()));
      // Such a guard would refuse an update that leaves the term alone, too.
      if (cluster.vendor().guardsEveryUpdate()) {
        statement.execute(node.run(Rows::keepsAll));
      }
    } catch (SQLException e) {
      throw new FlywayException(e);
    }
  }

  private final class Listener extends BaseCallback {
    @Override
    public void handle(Event event, Context context) {
      switch (event) {
        case BEFORE_EACH_MIGRATE -> {
          script = context.getMigrationInfo().getScript();
          statementsDone = 0;
          passFence(context.getConnection());
          cluster.progress().update("running " + script + " on " + node.name(), 0, 0);
        }
        case AFTER_EACH_MIGRATE_STATEMENT -> statementsDone++;
        case AFTER_EACH_MIGRATE -> applied++;
        default -> {}
      }
    }

    @Override
    public boolean supports(Event event, Context context) {
      return Set.of(
              Event.BEFORE_EACH_MIGRATE,
              Event.AFTER_EACH_MIGRATE_STATEMENT,
              Event.AFTER_EACH_MIGRATE)
          .contains(event);
    }
  }
}
