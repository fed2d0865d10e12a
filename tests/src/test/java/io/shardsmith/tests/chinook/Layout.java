package io.shardsmith.tests.chinook;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The store on some nodes, with a proxy in front of each. */
final class Layout {
  /** A sweep of the global indexes can start in the background at any moment. */
  private static final Pattern INDEX_TRAFFIC = Pattern.compile("shardsmith_(sweep|index_|token)");

  private final List<Proxy> proxies;
  private final Store store;
  private final List<CallReport> reports = new ArrayList<>();

  Layout(Databases databases, List<TestDatabase> nodes) {
    proxies = nodes.stream().map(databases::proxy).toList();
    var config =
        ClusterConfig.ofUrls(Proxy.urls(proxies)).withPoolSize(2).withListener(reports::add);
    store = databases.closeLater(ShardedStore.open(config));
  }

  /**
   * What a call returned, and what it did.
   *
   * @param wire the statements that reached each node that got any, apart from index traffic
   */
  record Observation(Object answer, CallReport report, List<List<String>> wire) {}

  Observation observe(Call call) {
    reports.clear();
    proxies.forEach(Proxy::startRecording);
    Object answer = call.ask().apply(store.questions());
    assertThat(reports).hasSize(1);
    var wire = proxies.stream().map(Layout::queriesSeenBy).filter(sent -> !sent.isEmpty()).toList();
    return new Observation(answer, reports.getFirst(), wire);
  }

  private static List<String> queriesSeenBy(Proxy proxy) {
    return proxy.statements().stream().filter(INDEX_TRAFFIC.asPredicate().negate()).toList();
  }

  int size() {
    return proxies.size();
  }
}
