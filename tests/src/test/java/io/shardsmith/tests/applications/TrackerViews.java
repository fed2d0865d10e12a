package io.shardsmith.tests.applications;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.tests.applications.Tracker.*;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.SortField;

/** The methods whose results are more than a statement's rows. */
@Repository
interface TrackerViews {
  @Query("select * from issue where tenant_id = :tenant order by priority desc, due")
  Page<Issue> backlog(UUID tenant, PageRequest page);

  @ScatterGather
  @Query("select * from audit_event order by happened_at desc")
  Page<AuditEvent> auditLog(PageRequest page);

  @Query("select * from issue where tenant_id = :tenant order by id limit 20")
  List<Issue> search(UUID tenant, Condition filter, List<SortField<?>> order);

  record Detail(Issue issue, List<Comment> comments, Set<String> labels) {}

  @Query(
      """
      select i.*, c.*, l.label from issue i
      left join comment c on c.tenant_id = i.tenant_id and c.issue_id = i.id
      left join issue_label l on l.tenant_id = i.tenant_id and l.issue_id = i.id
      where i.tenant_id = :tenant and i.id = :id order by c.id\
      """)
  Detail detail(UUID tenant, long id);

  @Query("select * from audit_event where tenant_id = :tenant order by id")
  Stream<AuditEvent> export(UUID tenant);
}
