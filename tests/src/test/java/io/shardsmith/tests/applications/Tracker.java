package io.shardsmith.tests.applications;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Version;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An issue tracker whose tenants each live on one node. */
@ShardedDatabase(
    entities = {
      Tracker.Plan.class,
      Tracker.Tenant.class,
      Tracker.Member.class,
      Tracker.Project.class,
      Tracker.Issue.class,
      Tracker.Comment.class,
      Tracker.IssueLabel.class,
      Tracker.Job.class,
      Tracker.AuditEvent.class
    })
interface Tracker extends Database {
  Loader loader();

  TrackerTenants tenants();

  TrackerIssues issues();

  TrackerJobs jobs();

  TrackerViews views();

  TrackerOnPostgres onPostgres();

  enum State {
    OPEN,
    IN_PROGRESS,
    CLOSED
  }

  @Table
  @Replicated
  record Plan(@Id String code, int seats, @Column(precision = 8, scale = 2) BigDecimal price) {}

  @Table
  record Tenant(
      @Id @ShardKey UUID id,
      @GlobalIndex(unique = true) String slug,
      String name,
      @ForeignKey(Plan.class) String plan) {}

  @Table
  @Colocate(Tenant.class)
  record Member(
      @ShardKey UUID tenantId,
      @Id long id,
      @GlobalIndex String email,
      String name,
      boolean active) {}

  @Table
  @Colocate(Tenant.class)
  record Project(@ShardKey UUID tenantId, @Id long id, String name, int lastNumber) {}

  @Table
  @Colocate(Tenant.class)
  @LocalIndex(
      value = {"tenantId", "projectId", "number"},
      unique = true)
  record Issue(
      @ShardKey UUID tenantId,
      @Id long id,
      @ForeignKey(Project.class) long projectId,
      int number,
      String title,
      State state,
      int priority,
      @Nullable Long assigneeId,
      @Nullable Long parentId,
      @Nullable LocalDate due,
      Instant createdAt,
      @Version int version) {}

  @Table
  @Colocate(Issue.class)
  record Comment(@ShardKey UUID tenantId, @Id long id, long issueId, long authorId, String body) {}

  @Table
  @Colocate(Issue.class)
  record IssueLabel(@ShardKey UUID tenantId, @Id long issueId, @Id String label) {}

  @Table
  @Colocate(Tenant.class)
  record Job(
      @ShardKey UUID tenantId,
      @Id long id,
      String kind,
      Instant runAt,
      @Column(defaultValue = "0") int attempts,
      @Nullable String lockedBy) {}

  @Table
  @Colocate(Tenant.class)
  record AuditEvent(
      @ShardKey UUID tenantId,
      @Id long id,
      long actorId,
      long issueId,
      String action,
      Instant happenedAt) {}

  record Tally(@Nullable String name, long total) {}

  @Repository
  interface Loader {
    @Insert
    void plans(List<Plan> rows);

    @Insert
    void tenants(List<Tenant> rows);

    @Insert
    void members(List<Member> rows);

    @Insert
    void projects(List<Project> rows);
  }
}
