package io.shardsmith.tests.hotkeys;

import static io.shardsmith.admin.Load.Access.READ;
import static io.shardsmith.admin.Load.Access.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Load;
import io.shardsmith.admin.Load.HotKey;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.hotkeys.Forum.Member;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class LoadTest {
  @OnEachEngine
  void readsAndWritesAreToldApartWhateverTheirRoute(Databases databases) {
    List<TestDatabase> nodes = databases.create(2);
    var config = ClusterConfig.ofUrls(Databases.urls(nodes)).withPoolSize(2);
    Forum tracked = Site.open(databases, config);
    Forum untracked = Site.open(databases, config.withoutHotKeyTracking());
    Admin admin = databases.closeLater(Admin.open(config));
    List.of("ann", "bob", "Zoë 🙂")
        .forEach(it -> untracked.members().put(new Member(it, it + "@x", 0)));

    Load load =
        Site.awaitLoad(
            () -> {
              for (int i = 0; i < 10; i++) {
                tracked.members().praise("Zoë 🙂");
                tracked.members().byEmail("bob@x");
                tracked.votes().count(7);
                untracked.members().get("ann");
              }
              return admin.statusWithKeyValues().load();
            },
            it -> it.hotKeys().size() >= 3);

    assertThat(load.clients()).isOne();
    assertThat(load.hotKeys())
        .extracting(HotKey::group, HotKey::access, HotKey::value)
        .containsExactlyInAnyOrder(
            tuple("forum_member", WRITE, Map.of("handle", "Zoë 🙂")),
            tuple("forum_member", READ, null),
            tuple("vote", READ, Map.of("post", "7")));
    assertThat(admin.load().hotKeys()).isNotEmpty().allMatch(key -> key.value() == null);

    tracked.close();
    assertThat(nodes)
        .allSatisfy(node ->
            assertThat(databases.oracle(node).rows("select 1 from shardsmith_load")).isEmpty());
  }
}
