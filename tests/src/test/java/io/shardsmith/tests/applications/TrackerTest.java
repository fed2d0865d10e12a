package io.shardsmith.tests.applications;

import static io.shardsmith.tests.applications.Tracker_Tables.ISSUE;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.applications.Tracker.*;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.LongStream;

class TrackerTest {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final LocalDate JANUARY = LocalDate.parse("2026-01-01");
  private static final int ISSUES = 40;
  private static final int MEMBERS = 3;
  private static final List<String> TITLES =
      List.of("Login fails", "Slow search", "Export crashes", "Crash on login");

  /** The last one is dormant. */
  private static final List<UUID> TENANTS =
      LongStream.range(0, 6).mapToObj(i -> new UUID(i << 61, i)).toList();

  private final SplittableRandom random = new SplittableRandom(3);
  private Twin<Tracker> twin;
  private TrackerTenants tenants;
  private TrackerIssues issues;
  private TrackerJobs jobs;

  @OnEachEngine
  void answersAsOneDatabase(Databases databases) {
    twin =
        new Twin<>(
            databases,
            ShardedTracker::open,
            "tenant member project issue comment issue_label job audit_event".split(" "));
    tenants = twin.both(TrackerTenants.class, Tracker::tenants);
    issues = twin.both(TrackerIssues.class, Tracker::issues);
    jobs = twin.both(TrackerJobs.class, Tracker::jobs);
    load();

    LongStream.range(0, ISSUES).forEach(this::file);
    LongStream.range(0, ISSUES).forEach(this::workOn);
    runJobs();
    for (int number = 0; number < TENANTS.size(); number++) {
      browse(TENANTS.get(number), number);
    }
    checkViews(twin.cluster().views(), twin.oracle(), TENANTS.get(1));
    if (databases.engine() == Engine.POSTGRESQL) {
      TrackerOnPostgres onPostgres = twin.both(TrackerOnPostgres.class, Tracker::onPostgres);
      TENANTS.forEach(tenant -> useVendorSql(onPostgres, tenant));
    }
    operate();

    twin.assertEveryMethodFoundSomething();
  }

  private void load() {
    List<Tenant> all = new ArrayList<>();
    List<Member> members = new ArrayList<>();
    List<Project> projects = new ArrayList<>();
    for (UUID tenant : TENANTS) {
      int number = all.size();
      all.add(new Tenant(tenant, "team" + number, "Team " + number, number < 2 ? "free" : "pro"));
      for (long id = 0; id < MEMBERS; id++) {
        members.add(new Member(tenant, id, email(number + id), "Member " + id, true));
        projects.add(new Project(tenant, id, "project" + id, 0));
      }
    }
    Loader loader = twin.cluster().loader();
    List<Plan> plans =
        List.of(new Plan("free", 3, BigDecimal.ZERO), new Plan("pro", 50, new BigDecimal("20.00")));
    twin.insert("plan", loader::plans, plans);
    twin.insert("tenant", loader::tenants, all);
    twin.insert("member", loader::members, members);
    twin.insert("project", loader::projects, projects);
  }

  private void file(long id) {
    UUID tenant = tenantOf(id);
    long project = random.nextInt(2);
    Long parent = id >= 10 && random.nextBoolean() ? id - 5 : null;
    LocalDate due = id % 3 == 0 ? null : JANUARY.plusDays(random.nextInt(20));
    String title = TITLES.get(random.nextInt(TITLES.size()));
    twin.cluster()
        .useTransaction(() -> {
          issues.takeNumber(tenant, project);
          issues.create(tenant, project, id, title, random.nextInt(3), parent, due, at(id));
          issues.label(tenant, id, "area" + random.nextInt(2), "kind" + random.nextInt(2));
          jobs.enqueue(tenant, id, id % 2 == 0 ? "notify" : "index", at(id));
          jobs.audit(tenant, id, member(), id, "created", at(id));
        });
  }

  private void workOn(long id) {
    UUID tenant = tenantOf(id);
    State state = List.of(State.values()).get(random.nextInt(3));
    twin.cluster()
        .useTransaction(() -> {
          issues.transition(tenant, id, issues.lock(tenant, id).version(), state);
          issues.assign(tenant, List.of(id, id + 1), id % 4 == 0 ? null : member());
          for (int i = random.nextInt(3); i > 0; i--) {
            issues.comment(tenant, 10 * id + i, id, member(), " I see a TIMEOUT in step " + i);
          }
          jobs.audit(tenant, ISSUES + id, member(), id, "moved", at(ISSUES + id));
        });
  }

  private void runJobs() {
    for (int round = 0; round < 3; round++) {
      for (UUID tenant : jobs.tenantsWithWork(at(ISSUES))) {
        Job job =
            twin.cluster()
                .inTransaction(() -> {
                  Job next = jobs.next(tenant, at(ISSUES)).orElseThrow();
                  jobs.claim(tenant, next.id(), "worker");
                  return next;
                });
        switch (random.nextInt(3)) {
          case 0 -> jobs.finish(tenant, job.id());
          case 1 -> jobs.retryLater(tenant, job.id());
          default -> {} // The worker dies.
        }
      }
      jobs.backlog();
    }
    jobs.releaseAll("worker");
  }

  private void browse(UUID tenant, int number) {
    String slug = "team" + number;
    tenants.bySlug(slug);
    tenants.signIn(slug, email(number).toUpperCase(Locale.ROOT));
    tenants.deactivate(tenant, member());
    tenants.workspacesOf(email(number));
    tenants.freeSeats(tenant);
    tenants.mention(tenant, "Mem");
    issues.unassignLeavers(tenant);
    issues.byPath(slug, "project1", 2);
    issues.filter(tenant, null, null, 3, 2);
    issues.filter(tenant, State.OPEN, member(), 10, 0);
    issues.count(tenant, Set.of(State.OPEN, State.IN_PROGRESS));
    issues.search(tenant, number % 2 == 0 ? "LOGIN" : "timeout in step 2");
    issues.olderThan(tenant, at(30), 30);
    issues.overdue(tenant, JANUARY, JANUARY.plusDays(12));
    issues.progress(tenant);
    issues.workload(tenant);
    issues.boardTops(tenant);
    issues.subtasks(tenant, number + 5);
    issues.mineEverywhere(email(number));
    issues.unlabel(tenant, number, "area0");
    issues.withAllLabels(tenant, List.of("area1", "kind0"), 2);
    issues.labels(tenant);
    issues.thread(tenant, number);
    issues.participants(tenant, number);
    issues.mostDiscussed(tenant);
    jobs.history(tenant, number);
    jobs.latestOfEachIssue(tenant);
  }

  private static void checkViews(TrackerViews views, Oracle oracle, UUID tenant) {
    String ofTenant = "select * from issue where tenant_id = ? ";
    List<Issue> all =
        oracle.list(Issue.class, ofTenant + "order by priority desc, due, id", tenant);
    assertThat(Twin.allPages(page -> views.backlog(tenant, page))).isNotEmpty().isEqualTo(all);
    assertThat(Twin.allPages(views::auditLog))
        .isEqualTo(oracle.list(AuditEvent.class, "select * from audit_event order by id desc"));
    var filter =
        ISSUE
            .STATE
            .ne(State.CLOSED)
            .and(ISSUE.TITLE.containsIgnoreCase("CRASH").or(ISSUE.DUE.isNull()));
    String sameFilter = "and state <> 'CLOSED' and (lower(title) like '%crash%' or due is null) ";
    assertThat(views.search(tenant, filter, List.of(ISSUE.PRIORITY.desc())))
        .isNotEmpty()
        .isEqualTo(
            oracle.list(Issue.class, ofTenant + sameFilter + "order by priority desc, id", tenant));
    for (Issue issue : all) {
      long id = issue.id();
      assertThat(views.detail(tenant, id))
          .isEqualTo(
              new TrackerViews.Detail(
                  issue,
                  oracle.list(
                      Comment.class, "select * from comment where issue_id = ? order by id", id),
                  Set.copyOf(
                      oracle.list(
                          String.class, "select label from issue_label where issue_id = ?", id))));
    }
    String events = "select * from audit_event where tenant_id = ? order by id";
    assertThat(views.export(tenant)).isEqualTo(oracle.list(AuditEvent.class, events, tenant));
  }

  private static void useVendorSql(TrackerOnPostgres tracker, UUID tenant) {
    tracker.fullText(tenant, "crashing");
    tracker.lastComments(tenant);
    tracker.openByDay();
    tracker.ensureLabel(tenant, 0, "kind0");
    tracker.labelLines(tenant);
    tracker.schedule(tenant, ISSUES - 1, START);
    tracker.escalate(tenant, "area1");
    tracker.claimMany(tenant, "batch", 2);
    tracker.eraseLeavers(tenant);
  }

  private void operate() {
    tenants.changePlan(TENANTS.getFirst(), "pro");
    tenants.raisePrice("pro");
    tenants.plans();
    tenants.monthlyRevenue();
    tenants.tenantsByPlan();
    tenants.busiestTenants();
    tenants.dormant(START);
    jobs.purge(at(20));
    jobs.recentEverywhere("created");
    jobs.backlog();
  }

  private long member() {
    return random.nextInt(MEMBERS);
  }

  private static UUID tenantOf(long issue) {
    return TENANTS.get((int) (issue % (TENANTS.size() - 1)));
  }

  private static Instant at(long step) {
    return START.plus(Duration.ofHours(3 * step));
  }

  private static String email(long person) {
    return "person" + person + "@example.com";
  }
}
