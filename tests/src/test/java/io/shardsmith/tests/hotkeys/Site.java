package io.shardsmith.tests.hotkeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.shardsmith.admin.Load;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.hotkeys.Forum.Vote;
import io.shardsmith.tests.hotkeys.Forum.Votes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A forum on four nodes, and the same rows in one database. */
final class Site {
  private final List<Oracle> nodes;
  private final Oracle plain;
  final ClusterConfig config;
  final Forum forum;

  /** Writes the plain database, as a cluster of one. */
  final Votes whole;

  /** Sends each method's SQL to the plain database, as it is written. */
  private final Votes oracle;

  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<CallReport> last = new ThreadLocal<>();

  Site(Databases databases) {
    this(databases, _ -> {});
  }

  /** Lets {@code prepare} change the empty cluster before its client opens. */
  Site(Databases databases, Consumer<ClusterConfig> prepare) {
    List<TestDatabase> four = databases.create(4);
    nodes = four.stream().map(databases::oracle).toList();
    config = ClusterConfig.ofUrls(Databases.urls(four)).withPoolSize(2);
    prepare.accept(config);
    forum = open(databases, config.withListener(last::set));
    TestDatabase one = databases.create();
    whole = open(databases, ClusterConfig.ofUrls(one.url()).withPoolSize(2)).votes();
    plain = databases.oracle(one);
    oracle = plain.repository(Votes.class);
  }

  static Forum open(Databases databases, ClusterConfig config) {
    Forum forum = databases.closeLater(ShardedForum.open(config));
    forum.createSchema();
    return forum;
  }

  static Load awaitLoad(Supplier<Load> read, Predicate<Load> condition) {
    return assertTimeoutPreemptively(
        Duration.ofMinutes(1),
        () -> {
          Load load = read.get();
          while (!condition.test(load)) {
            Thread.sleep(200);
            load = read.get();
          }
          return load;
        });
  }

  List<Long> rowsByNode() {
    return nodes.stream().map(Site::votesIn).toList();
  }

  long wholeRows() {
    return votesIn(plain);
  }

  void write(Consumer<Votes> write) {
    write.accept(forum.votes());
    write.accept(whole);
  }

  /** The nodes of this thread's last call. */
  List<String> visited() {
    return last.get().nodes();
  }

  void assertReadsEqualTheOracles(long post) {
    same(votes -> votes.of(post));
    same(votes -> votes.ofAll(List.of(post, post + 1, post)));
    same(votes -> votes.best(post));
    same(votes -> votes.count(post));
    same(votes -> votes.kinds(post));
    same(votes -> votes.tally(post));
    same(votes -> votes.ifPopular(post));
    same(votes -> votes.ranks(post));
    same(votes -> votes.praise(post));
    List<Vote> all = oracle.of(post);
    try (Stream<Vote> stream = forum.votes().stream(post)) {
      assertThat(stream.toList()).isEqualTo(all);
    }
    assertThat(pages(post, all.size() / 3 + 1)).isEqualTo(all);
  }

  <T> void same(Function<Votes, T> call) {
    assertThat(call.apply(forum.votes())).isEqualTo(call.apply(oracle));
  }

  private static long votesIn(Oracle database) {
    return database.list(Long.class, "select count(*) from vote").getFirst();
  }

  private List<Vote> pages(long post, int size) {
    Page<Vote> page = forum.votes().page(post, PageRequest.first(size));
    var all = new ArrayList<>(page.items());
    while (page.next().isPresent()) {
      page = forum.votes().page(post, PageRequest.at(page.next().orElseThrow(), size));
      all.addAll(page.items());
    }
    return all;
  }
}
