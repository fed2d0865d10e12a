package io.shardsmith.tests.tenant;

import static io.shardsmith.admin.Export.Format.CSV;
import static io.shardsmith.admin.Export.Format.JSONL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.google.gson.JsonParser;
import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.tenant.Club.Sample;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

class ExportTest {
  @AutoClose
  private static final PerEngine<Site> SITES =
      new PerEngine<>(databases -> {
        Site site = Site.open(databases);
        site.onEach("alter table sample add added_later integer default 7");
        return site;
      });

  @TempDir Path folder;

  @OnEachEngine
  void writesEveryTypeAlikeOnEveryDatabase(Engine engine) throws IOException {
    Site site = SITES.on(engine);
    List.of("ann", "Ann").forEach(name -> site.addMember(name, 1));
    site.club()
        .rows()
        .add(
            new Sample(
                "ann",
                Long.MAX_VALUE,
                "é\n😀",
                new BigDecimal("-0.00000001"),
                0.1 + 0.2,
                true,
                new UUID(-1, 2),
                Instant.parse("2026-03-29T01:30:00.123456Z"),
                LocalDateTime.parse("2026-03-29T02:30"),
                LocalDate.of(1500, 1, 2),
                LocalTime.NOON,
                new byte[] {0, -1}));
    Path file = folder.resolve("ann.jsonl");

    assertThat(site.admin().export(key("ann"), JSONL, file).rows())
        .isEqualTo(Map.of("member", 1L, "post", 1L, "sample", 1L));

    assertThat(Files.readAllLines(file))
        .containsExactlyInAnyOrderElementsOf(
            """
            {"table":"member","row":{"name":"ann","email":"ann@example.com","pinned":1}}
            {"table":"post","row":{"author":"ann","id":1,"answers":null,"topic":"ann1","city":"Oslo"}}
            {"table":"sample","row":{"owner":"ann","id":9223372036854775807,"words":"é\\n😀",\
            "amount":-0.00000001,"weight":0.30000000000000004,"sold":true,\
            "maker":"ffffffff-ffff-ffff-0000-000000000002","listed":"2026-03-29T01:30:00.123456Z",\
            "opened":"2026-03-29T02:30:00","born":"1500-01-02","alarm":"12:00:00",\
            "picture":"AP8=","added_later":7}}
            """
                .lines()
                .toList());
  }

  @OnEachEngine(Engine.H2)
  void keepsTextAsText(Engine engine) throws IOException {
    Site site = SITES.on(engine);
    var fields = new LinkedHashMap<String, String>();
    fields.put(null, "");
    fields.put("", "\"\"");
    fields.put("007", "\"007\"");
    fields.put("a,\"b\"\r\nc", "\"a,\"\"b\"\"\r\nc\"");
    for (String live : List.of("=1+1", "+1", "-1", "@x", " =1", "\tx", "＝1", "'quoted")) {
      fields.put(live, "\"'" + live + "\"");
    }
    var expected = new StringBuilder();
    long id = -fields.size();
    for (Map.Entry<String, String> field : fields.entrySet()) {
      site.club().rows().add(Sample.of("bob", id, field.getKey()));
      expected.append("\"bob\",%s,%s,,,,,,,,,,7\r\n".formatted(id++, field.getValue()));
    }

    site.admin().export(key("bob"), CSV, folder.resolve("csv"));
    site.admin().export(key("bob"), JSONL, folder.resolve("json"));

    assertThat(Files.readString(folder.resolve("csv/sample.csv")))
        .startsWith("\uFEFF\"owner\",\"id\",\"words\",")
        .endsWith("\"added_later\"\r\n" + expected);
    assertThat(Files.readAllLines(folder.resolve("csv/post.csv"))).hasSize(1);
    assertThat(Files.readAllLines(folder.resolve("json")))
        .map(line ->
            JsonParser.parseString(line).getAsJsonObject().getAsJsonObject("row").get("words"))
        .map(words -> words.isJsonNull() ? null : words.getAsString())
        .containsExactlyElementsOf(fields.keySet());
  }

  @OnEachEngine
  void readsOneSnapshot(Engine engine) {
    Site site = SITES.on(engine);
    site.addMember("cat", 1);
    site.club().rows().add(Sample.of("cat", 0, "before"));
    long[] next = {2};
    Progress writesMeanwhile =
        (_, _, _) -> {
          site.club().rows().add(new Club.Post("cat", next[0], null, "t", "c"));
          site.club().rows().add(Sample.of("cat", next[0]++, "meanwhile"));
        };

    try (Admin admin = adminOf(site, writesMeanwhile)) {
      assertThat(admin.export(key("cat"), JSONL, folder.resolve("cat")).rows())
          .isEqualTo(Map.of("member", 1L, "post", 1L, "sample", 1L));
    }
    assertThat(next[0]).isEqualTo(5);
  }

  @OnEachEngine(Engine.H2)
  void replacesNothingAndLeavesNoPart(Engine engine) throws IOException {
    Site site = SITES.on(engine);
    site.addMember("dan", 1);
    Path taken = Files.writeString(folder.resolve("taken"), "mine");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> site.admin().export(key("dan"), JSONL, taken))
        .withMessageContaining("exists already");
    try (Admin admin =
        adminOf(
            site,
            (_, _, _) -> {
              throw new IllegalStateException("cut");
            })) {
      assertThatThrownBy(() -> admin.export(key("dan"), CSV, folder.resolve("dan")))
          .hasMessage("cut");
    }

    assertThat(folder.toFile().list()).containsExactly("taken");
    assertThat(taken).hasContent("mine");
  }

  /** Once a range has flipped, both nodes own a part of the key, and one still has all of it. */
  @OnEachEngine
  @Execution(CONCURRENT)
  void writesEachRowOnceAtEveryStepOfAMove(Databases databases) {
    Site site = Site.open(databases);
    TenantKey poll = TenantKey.of("vote", 7);
    site.club()
        .rows()
        .addVotes(LongStream.range(0, 100).mapToObj(it -> new Club.Vote(7, it, it)).toList());
    var stored = new CopyOnWriteArrayList<Integer>();
    var exported = new CopyOnWriteArrayList<Long>();
    Progress exports =
        (_, _, _) -> {
          stored.add(site.dump("vote").size());
          Path file = folder.resolve(UUID.randomUUID().toString());
          exported.add(site.admin().export(poll, JSONL, file).rows().get("vote"));
        };

    try (Admin mover = adminOf(site, exports)) {
      mover.salt(poll);
    }

    assertThat(stored).anyMatch(rows -> rows > 100);
    assertThat(exported).containsOnly(100L);
  }

  private static Admin adminOf(Site site, Progress progress) {
    return Admin.open(ClusterConfig.ofUrls(Databases.urls(site.nodes())), progress);
  }

  private static TenantKey key(String name) {
    return TenantKey.of("member", name);
  }
}
