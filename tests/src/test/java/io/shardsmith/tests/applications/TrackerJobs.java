package io.shardsmith.tests.applications;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.tests.applications.Tracker.*;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The job queue and the audit log. */
@Repository
interface TrackerJobs {
  @Query("insert into job (tenant_id, id, kind, run_at) values (:tenant, :id, :kind, :runAt)")
  int enqueue(UUID tenant, long id, String kind, Instant runAt);

  @ScatterGather
  @Query(
      """
      select tenant_id from job where locked_by is null and run_at <= :now
      group by tenant_id order by min(run_at) limit 5\
      """)
  List<UUID> tenantsWithWork(Instant now);

  @Query(
      """
      select * from job where tenant_id = :tenant and locked_by is null and run_at <= :now
      order by run_at, id limit 1 for update skip locked\
      """)
  Optional<Job> next(UUID tenant, Instant now);

  @Query(
      "update job set locked_by = :worker, attempts = attempts + 1 where tenant_id = :tenant and id = :id")
  int claim(UUID tenant, long id, String worker);

  @Query(
      """
      update job set locked_by = null, run_at = run_at + interval '5' minute
      where tenant_id = :tenant and id = :id\
      """)
  int retryLater(UUID tenant, long id);

  @Query("delete from job where tenant_id = :tenant and id = :id;")
  int finish(UUID tenant, long id);

  @ScatterGather
  @Query("update job set locked_by = null where locked_by = :worker")
  int releaseAll(String worker);

  record Backlog(String kind, long waiting, Instant oldest, BigDecimal meanAttempts) {}

  @ScatterGather
  @Query(
      """
      select kind, count(*) as waiting, min(run_at) as oldest,
             round(avg(attempts * 1.0), 2) as mean_attempts
      from job group by kind order by kind\
      """)
  List<Backlog> backlog();

  @Query("insert into audit_event values (:tenant, :id, :actor, :issue, :action, :at)")
  int audit(UUID tenant, long id, long actor, long issue, String action, Instant at);

  record Change(long id, String action, @Nullable String previous) {}

  @Query(
      """
      select id, action, lag(action) over (order by happened_at, id) as previous
      from audit_event where tenant_id = :tenant and issue_id = :issue order by id\
      """)
  List<Change> history(UUID tenant, long issue);

  @Query(
      """
      select e.* from audit_event e
      where e.tenant_id = :tenant and e.id = (
        select max(l.id) from audit_event l where l.tenant_id = e.tenant_id and l.issue_id = e.issue_id)
      order by e.id\
      """)
  List<AuditEvent> latestOfEachIssue(UUID tenant);

  @ScatterGather
  @Query(
      "select * from audit_event where action = :action order by happened_at desc limit 5 offset 2")
  List<AuditEvent> recentEverywhere(String action);

  @ScatterGather
  @Query("delete from audit_event where happened_at < :before")
  int purge(Instant before);
}
