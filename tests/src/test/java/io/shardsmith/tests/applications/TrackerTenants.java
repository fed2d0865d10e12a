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

/** Signing in, billing, and what the operator sees across tenants. */
@Repository
interface TrackerTenants {
  @Query("select * from tenant where slug = :slug")
  Optional<Tenant> bySlug(String slug);

  @Query(
      """
      select t.* from tenant t join member m on m.tenant_id = t.id
      where m.email = :email and m.active order by t.name\
      """)
  List<Tenant> workspacesOf(String email);

  @Query(
      """
      select m.* from member m inner join tenant t on t.id = m.tenant_id
      where t.slug = :slug and lower(m.email) = lower(:email)\
      """)
  Optional<Member> signIn(String slug, String email);

  @Query("select * from plan order by price")
  List<Plan> plans();

  @Query("update plan set price = price * 1.1 where code = :code")
  int raisePrice(String code);

  @Query("update tenant set plan = :plan where id = :tenant")
  int changePlan(UUID tenant, String plan);

  @Query(
      """
      select p.seats - (select count(*) from member m where m.tenant_id = t.id and m.active)
      from tenant t join plan p on p.code = t.plan where t.id = :tenant\
      """)
  long freeSeats(UUID tenant);

  @Query("update member set active = false where tenant_id = :tenant and id = :member")
  int deactivate(UUID tenant, long member);

  @Query("select * from member where tenant_id = :tenant and name like :prefix || '%' order by id")
  List<Member> mention(UUID tenant, String prefix);

  @ScatterGather
  @Query("select sum(p.price) from tenant t join plan p on t.plan = p.code")
  BigDecimal monthlyRevenue();

  @ScatterGather
  @Query("select plan as name, count(*) as total from tenant group by plan order by plan")
  List<Tally> tenantsByPlan();

  @ScatterGather
  @Query(
      """
      select t.slug as name, count(i.id) as total
      from tenant t left join issue i on i.tenant_id = t.id and i.state <> 'CLOSED'
      group by t.id, t.slug order by total desc, name limit 3\
      """)
  List<Tally> busiestTenants();

  @ScatterGather
  @Query(
      """
      select slug from tenant t where not exists (
        select 1 from audit_event e where e.tenant_id = t.id and e.happened_at > :since)
      order by slug\
      """)
  List<String> dormant(Instant since);
}
