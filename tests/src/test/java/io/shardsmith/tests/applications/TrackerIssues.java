package io.shardsmith.tests.applications;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.tests.applications.Tracker.*;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Repository
interface TrackerIssues {
  @Query("update project set last_number = last_number + 1 where tenant_id = :tenant and id = :id")
  int takeNumber(UUID tenant, long id);

  @Query(
      """
      insert into issue (tenant_id, id, project_id, number, title, state, priority, parent_id, due,
                         created_at, version)
      select tenant_id, :id, id, last_number, :title, 'OPEN', :priority, :parent, :due, :now, 0
      from project where tenant_id = :tenant and id = :project\
      """)
  int create(
      UUID tenant,
      long project,
      long id,
      String title,
      int priority,
      @Nullable Long parent,
      @Nullable LocalDate due,
      Instant now);

  @Query("select * from issue where tenant_id = :tenant and id = :id for update")
  Issue lock(UUID tenant, long id);

  @Query(
      """
      select i.* from issue i
      join project p on (p.tenant_id, p.id) = (i.tenant_id, i.project_id)
      join tenant t on t.id = p.tenant_id
      where t.slug = :slug and p.name = :project and i.number = :number\
      """)
  Optional<Issue> byPath(String slug, String project, int number);

  @Query(
      """
      update issue set state = :state, version = version + 1
      where tenant_id = :tenant and id = :id and version = :version\
      """)
  int transition(UUID tenant, long id, int version, State state);

  @Query("update issue set assignee_id = :member where tenant_id = :tenant and id in (:ids)")
  int assign(UUID tenant, List<Long> ids, @Nullable Long member);

  @Query(
      """
      update issue set assignee_id = null
      where tenant_id = :tenant and state != 'CLOSED'
        and assignee_id in (select id from member where tenant_id = :tenant and not active)\
      """)
  int unassignLeavers(UUID tenant);

  @Query(
      """
      select * from issue
      where tenant_id = :tenant
        and (:state is null or state = :state)
        and (:assignee is null or assignee_id = :assignee)
      order by priority desc, id limit :limit offset :offset\
      """)
  List<Issue> filter(
      UUID tenant, @Nullable State state, @Nullable Long assignee, int limit, int offset);

  @Query("select count(*) from issue where tenant_id = :tenant and state in (:states)")
  long count(UUID tenant, Set<State> states);

  @Query(
      """
      select i.id from issue i
      where i.tenant_id = :tenant and (
        lower(i.title) like concat('%', lower(:text), '%')
        or exists (select * from comment c
                   where c.tenant_id = i.tenant_id and c.issue_id = i.id
                     and position(lower(:text) in lower(c.body)) > 0))
      order by i.id desc\
      """)
  List<Long> search(UUID tenant, String text);

  @Query(
      """
      select * from issue where tenant_id = :tenant and (created_at, id) < (:createdAt, :id)
      order by created_at desc, id desc fetch first 5 rows only\
      """)
  List<Issue> olderThan(UUID tenant, Instant createdAt, long id);

  @Query(
      """
      select id from issue
      where tenant_id = :tenant and due between :from and :to and due < current_date
      order by case when assignee_id is null then 0 else 1 end, due, id\
      """)
  List<Long> overdue(UUID tenant, LocalDate from, LocalDate to);

  record Progress(String name, long total, long closed, @Nullable Integer highest) {}

  @Query(
      """
      select p.name, count(i.id) total, sum(case when i.state = 'CLOSED' then 1 else 0 end) closed,
             max(i.priority) highest
      from project p left outer join issue i on i.tenant_id = p.tenant_id and i.project_id = p.id
      where p.tenant_id = :tenant group by p.id, p.name order by p.name\
      """)
  List<Progress> progress(UUID tenant);

  @Query(
      """
      select coalesce(m.name, 'Unassigned') as name, count(*) as total
      from issue i left join member m on m.tenant_id = i.tenant_id and m.id = i.assignee_id
      where i.tenant_id = :tenant group by m.name order by 2 desc, 1\
      """)
  List<Tally> workload(UUID tenant);

  @Query(
      """
      select id from (
        select id, row_number() over (partition by state order by priority desc, id) as place
        from issue where tenant_id = :tenant) ranked
      where place <= 2 order by id\
      """)
  List<Long> boardTops(UUID tenant);

  @Query(
      """
      with recursive tree (id, depth) as (
        select id, 0 from issue where tenant_id = :tenant and id = :root
        union all
        select i.id, t.depth + 1 from issue i join tree t on i.parent_id = t.id
        where i.tenant_id = :tenant)
      select id from tree where depth > 0 order by depth, id\
      """)
  List<Long> subtasks(UUID tenant, long root);

  @Query(
      """
      select i.id from issue i join member m on m.tenant_id = i.tenant_id and m.id = i.assignee_id
      where m.email = :email and i.state <> 'CLOSED' order by i.priority desc, i.id limit 10\
      """)
  List<Long> mineEverywhere(String email);

  @Query("insert into issue_label values (:tenant, :issue, :first), (:tenant, :issue, :second)")
  int label(UUID tenant, long issue, String first, String second);

  @Query(
      "delete from issue_label where tenant_id = :tenant and issue_id = :issue and label = :label")
  int unlabel(UUID tenant, long issue, String label);

  @Query(
      """
      select issue_id from issue_label where tenant_id = :tenant and label in (:labels)
      group by issue_id having count(distinct label) = :count order by issue_id\
      """)
  List<Long> withAllLabels(UUID tenant, List<String> labels, int count);

  @Query("select distinct label from issue_label where tenant_id = :tenant order by label")
  List<String> labels(UUID tenant);

  @Query(
      """
      insert into comment (tenant_id, id, issue_id, author_id, body)
      values (:tenant, :id, :issue, :author, trim(:body))\
      """)
  int comment(UUID tenant, long id, long issue, long author, String body);

  record Remark(String author, String excerpt) {}

  @Query(
      """
      select m.name as author, substring(c.body from 1 for 12) as excerpt
      from comment c, member m
      where c.tenant_id = :tenant and c.issue_id = :issue
        and m.tenant_id = c.tenant_id and m.id = c.author_id
      order by c.id\
      """)
  List<Remark> thread(UUID tenant, long issue);

  @Query(
      """
      select author_id as id from comment where tenant_id = :tenant and issue_id = :issue
      union
      select assignee_id from issue where tenant_id = :tenant and id = :issue and assignee_id is not null
      order by id\
      """)
  List<Long> participants(UUID tenant, long issue);

  @Query(
      """
      with counts as (select issue_id, count(*) as n from comment where tenant_id = :tenant group by issue_id)
      select issue_id from counts where n >= (select avg(n) from counts) order by issue_id\
      """)
  List<Long> mostDiscussed(UUID tenant);
}
