package io.shardsmith.tests.applications;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.tests.applications.Tracker.*;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** What a team on PostgreSQL would write instead. */
@Repository
interface TrackerOnPostgres {
  @Query(
      """
      select id from issue
      where tenant_id = :tenant
        and (to_tsvector('english', title) @@ plainto_tsquery('english', :text) or title ilike :text)
      order by ts_rank(to_tsvector('english', title), plainto_tsquery('english', :text)) desc, id\
      """)
  List<Long> fullText(UUID tenant, String text);

  @Query(
      """
      select distinct on (issue_id) * from comment where tenant_id = :tenant
      order by issue_id, id desc\
      """)
  List<Comment> lastComments(UUID tenant);

  @ScatterGather
  @Query(
      """
      select (created_at at time zone 'UTC')::date::text as name,
             count(*) filter (where state = 'OPEN') as total
      from issue group by 1 order by 1 nulls last\
      """)
  List<Tally> openByDay();

  @Query(
      """
      select l.names as name, i.id as total from issue i,
      lateral (select string_agg(label, ', ' order by label) as names from issue_label
               where tenant_id = i.tenant_id and issue_id = i.id) l
      where i.tenant_id = :tenant order by i.id\
      """)
  List<Tally> labelLines(UUID tenant);

  @Query("insert into issue_label values (:tenant, :issue, :label) on conflict do nothing")
  int ensureLabel(UUID tenant, long issue, String label);

  @Query(
      """
      insert into job (tenant_id, id, kind, run_at) values (:tenant, :id, 'digest', :at)
      on conflict (tenant_id, id) do update set run_at = least(job.run_at, excluded.run_at)\
      """)
  int schedule(UUID tenant, long id, Instant at);

  @Query(
      """
      update issue i set priority = i.priority + 1 from issue_label l
      where l.tenant_id = i.tenant_id and l.issue_id = i.id and l.label = :label
        and i.tenant_id = :tenant\
      """)
  int escalate(UUID tenant, String label);

  @Query(
      """
      with due as (
        select id from job where tenant_id = :tenant and locked_by is null
        order by run_at, id limit :n for update skip locked)
      update job j set locked_by = :worker from due
      where j.tenant_id = :tenant and j.id = due.id returning j.id\
      """)
  Set<Long> claimMany(UUID tenant, String worker, int n);

  @Query(
      """
      delete from comment c using member m
      where m.tenant_id = c.tenant_id and m.id = c.author_id and not m.active
        and c.tenant_id = :tenant\
      """)
  int eraseLeavers(UUID tenant);
}
