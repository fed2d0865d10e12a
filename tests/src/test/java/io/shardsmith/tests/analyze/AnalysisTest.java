package io.shardsmith.tests.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.shardsmith.admin.Analysis;
import io.shardsmith.admin.AnalysisOptions;
import io.shardsmith.admin.KeyCandidate;
import io.shardsmith.admin.KeyCandidate.Verdict;
import io.shardsmith.admin.TableAnalysis;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

class AnalysisTest {
  private static final int ROWS = Integer.getInteger("analyze.rows", 60_000);

  /** The whale's rows lie together at the end, where a sample of the first rows would miss them. */
  @OnEachEngine
  void estimatesALargeTableFromASampleAndOnlyReads(Databases databases) {
    TestDatabase database = databases.create();
    database.execute(
        "create table visit (id bigint primary key, site_id int not null, page int not null, referrer int, seen_at timestamp not null)",
        """
        insert into visit select n, case when n > %d then 0 else 1 + mod(n, 100) end, mod(n, 300),
          case when mod(n, 4) > 0 then n end, %s from %s\
        """
            .formatted(ROWS / 10 * 7, secondsAfter2020(database), numbers(database, ROWS)));
    Proxy proxy = databases.proxy(database);
    proxy.startRecording();

    Analysis analysis =
        Analysis.of(
            ClusterConfig.ofUrls(proxy.url()), AnalysisOptions.DEFAULTS.withSampleRows(1000));

    TableAnalysis visit = analysis.table("visit");
    assertThat(visit.size().rows()).isCloseTo(ROWS, withinPercentage(40));
    assertThat(visit.sampled()).isBetween(600, 1000);
    KeyCandidate site = Keys.of(analysis, "visit", "site_id");
    assertThat(site.topShare()).isCloseTo(0.3, within(0.12));
    assertThat(site.verdict()).isEqualTo(Verdict.POOR);
    assertThat(site.skew()).isGreaterThan(1.2);
    assertThat(Keys.of(analysis, "visit", "page").distinct()).isCloseTo(300, within(60L));
    assertThat(Keys.of(analysis, "visit", "referrer").nullShare()).isCloseTo(0.25, within(0.08));
    assertThat(Keys.of(analysis, "visit", "id").growth()).isOne();
    assertThat(visit.notes()).anyMatch(note -> note.contains("place it by hash"));
    assertThat(proxy.allStatements())
        .anyMatch(sql -> sql.contains("seen_at") || sql.contains("SEEN_AT"))
        .allMatch(
            sql -> sql.matches("(?is)\\s*(select|set|show|begin|commit|rollback|call|/\\*|$).*"));
  }

  @OnEachEngine(Engine.H2)
  void climbsToTheTenantWithOrWithoutForeignKeys(Databases databases, @TempDir Path folder)
      throws Exception {
    TestDatabase database = databases.create();
    database.execute(
        "create table plans (id int primary key)",
        "create table companies (id bigint primary key, plan_id int references plans)",
        "create table users (id int primary key, company_id int not null, email varchar(99) unique)",
        "create table project (id int primary key, company_id bigint references companies, created timestamp)",
        "create table issue (id int primary key, project_id int not null references project, author int references users, created timestamp)",
        "create table remark (id int primary key, issue_id int not null references issue, created timestamp)",
        "create table audit (line varchar, written timestamp not null)",
        "insert into companies select x, null from system_range(1, 50)",
        "insert into users select x, 1 + mod(x, 50), x from system_range(1, 90)",
        "insert into project select x, 1 + mod(x, 50), now() from system_range(1, 100)",
        "insert into issue select x, 1 + mod(x, 100), null, now() from system_range(1, 400)",
        "insert into remark select x, 1 + mod(x, 400), now() from system_range(1, 2000)",
        "insert into audit select x, now() from system_range(1, 500)");

    Analysis analysis = analyze(database);

    assertThat(analysis.tables())
        .map(table -> table.name() + ": " + table.advice())
        .containsExactly(
            "companies: shard by id",
            "project: colocate with companies by company_id",
            "users: colocate with companies by company_id",
            "issue: colocate with companies by company_id",
            "remark: colocate with companies by company_id",
            "audit: shard by line",
            "plans: replicate");
    assertThat(analysis.table("remark").candidates().getFirst().through())
        .containsExactly("issue", "project");
    assertThat(analysis.table("issue").notes().toString())
        .contains("(author) to users may cross nodes");
    assertThat(analysis.records("Store"))
        .contains("@GlobalIndex(unique = true) @Column(length = 99) @Nullable String email");
    Records.compileAndCreate(analysis, folder, databases);
  }

  @OnEachEngine
  void keepsOddNamesAndValuesAsText(Databases databases, @TempDir Path folder) throws Exception {
    TestDatabase database = databases.create();
    String wide =
        IntStream.range(0, 260)
            .mapToObj(i -> "c" + i + " bigint not null")
            .collect(Collectors.joining(", "));
    String odd = "\"<b>*/ \\u000a?\"\"'\"";
    String vendorTypes =
        switch (databases.engine()) {
          case POSTGRESQL ->
              "a inet unique, b int[], c jsonb, d money, e bytea, f uuid, g timestamptz, h bool, i numeric, j timetz";
          case MARIADB ->
              "a enum('x') unique, b year, c json, d bigint unsigned, e blob, f uuid, g timestamp, h bool, i binary(16), j bit(8)";
          case H2 ->
              "a enum('x') unique, b int array, c json, d decfloat, e blob, f uuid, g timestamp with time zone, h boolean, i numeric, j interval day";
        };
    var oracle = databases.oracle(database);
    oracle.update(
        "create table "
            + odd
            + " (\"Id\" int primary key, "
            + odd
            + " varchar(50), \"class\" int, \"toString\" int, \"2nd\" int, a_b int, \"a b\" int, \"名前\" text)");
    oracle.update("create table \"table\" (" + vendorTypes + ")");
    oracle.update(
        "create table store (a varchar(300), b varchar(300), c varchar(150), r real, primary key (a, b, c))");
    oracle.update("create table wide (" + wide + ")");
    oracle.update(
        "create table \"Child\" (id int primary key, parent int not null references "
            + odd
            + " (\"Id\"))");
    oracle.update("insert into " + odd + " (\"Id\", " + odd + ") values (1, '<script>')");
    oracle.update(
        "insert into \"table\" (d, f) values (5, '00000000-0000-0000-0000-000000000001')");

    Analysis analysis =
        Analysis.of(
            ClusterConfig.ofUrls(database.url()),
            AnalysisOptions.DEFAULTS.withValues().withKey("child.parent"));

    assertThat(analysis.tables()).hasSize(5);
    assertThat(analysis.table("child").group()).isEqualTo("<b>*/ \\u000a?\"'");
    assertThat(analysis.html())
        .contains("&lt;script&gt;", "&lt;b&gt;*/")
        .doesNotContain("<script", "<b>*/");
    Records.compileAndCreate(analysis, folder, databases);
  }

  private static Analysis analyze(TestDatabase database) {
    return Analysis.of(ClusterConfig.ofUrls(database.url()), AnalysisOptions.DEFAULTS);
  }

  private static String numbers(TestDatabase database, int count) {
    return switch (database.engine()) {
      case POSTGRESQL -> "generate_series(1, " + count + ") n";
      case MARIADB -> "(select seq as n from seq_1_to_" + count + ") numbers";
      case H2 -> "(select x as n from system_range(1, " + count + "))";
    };
  }

  private static String secondsAfter2020(TestDatabase database) {
    return "timestamp '2020-01-01 00:00:00' + "
        + (database.engine() == Engine.MARIADB ? "interval n second" : "n * interval '1' second");
  }
}
