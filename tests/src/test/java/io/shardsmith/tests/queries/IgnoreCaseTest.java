package io.shardsmith.tests.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.spi.Conversions;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.queries.Logins.Handle;
import io.shardsmith.tests.queries.Logins.Login;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class IgnoreCaseTest {
  @Test
  void theFoldIsAStoredFormat() {
    assertThat(Conversions.fold("Kim@X.org ÅÉ ΣΟΦΟΣ σοφος İıI ẞß Ǆǅ 𐐀"))
        .isEqualTo("kim@x.org åé σοφοσ σοφοσ iii ßß ǆǆ 𐐨");
  }

  @OnEachEngine
  void everyWriteKeepsTheTermAndEveryLookupIgnoresCase(Databases databases) {
    Logins logins =
        databases.closeLater(ShardedLogins.open(ClusterConfig.ofUrls(databases.createUrls(3))));
    logins.createSchema();
    Logins.All all = logins.all();

    all.add(login(1, "Åsa@X"));
    all.addAll(List.of(login(2, "Bo@X"), login(3, null), login(4, null), login(5, "Åsa@X ")));
    all.register(6, "Cy@X");
    assertThat(all.find("åSA@x")).contains(login(1, "Åsa@X"));
    assertThat(all.find("asa@x")).isEmpty();
    assertThat(all.findAll(List.of("BO@X", "cy@x", "bo@x")))
        .extracting(Login::id)
        .containsExactlyInAnyOrder(2L, 6L);
    assertThat(all.exactly(List.of("Bo@X", "cy@x"))).containsExactly(2L);
    assertThat(all.on(1, new Handle("KIM"))).hasSize(5);
    LongStream.range(10, 16)
        .forEach(id -> {
          assertThatThrownBy(() -> all.add(login(id, "BO@x")))
              .isInstanceOf(DuplicateKeyException.class);
          assertThatThrownBy(() -> all.register(id, "åsa@x"))
              .isInstanceOf(DuplicateKeyException.class);
        });

    all.save(login(1, "ÅSA@X"));
    all.save(login(2, "Di@X"));
    all.put(login(3, "Ed@X"));
    assertThat(all.rename("CY@X", "Flo@X")).isOne();
    assertThat(all.findAll(List.of("åsa@x", "bo@x", "cy@x", "di@x", "ed@x", "flo@x")))
        .extracting(Login::email)
        .containsExactlyInAnyOrder("ÅSA@X", "Di@X", "Ed@X", "Flo@X");
    assertThatThrownBy(() -> all.rename("flo@x", "DI@X")).isInstanceOf(DuplicateKeyException.class);

    assertThat(all.rename("flo@x", null)).isOne();
    all.remove(2);
    all.addAll(List.of(login(20, "FLO@X"), login(21, "di@x"), login(22, "BO@X")));
    assertThat(all.find("Di@X")).contains(login(21, "di@x"));
  }

  private static Login login(long id, @Nullable String email) {
    return new Login(id, email, 1, new Handle("Kim"));
  }
}
