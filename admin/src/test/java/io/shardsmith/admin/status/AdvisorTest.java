package io.shardsmith.admin.status;

import static io.shardsmith.admin.Load.Access.READ;
import static io.shardsmith.admin.Load.Access.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shardsmith.admin.Load.Access;
import io.shardsmith.admin.Load.Remedy;
import io.shardsmith.admin.status.Advisor.Advice;
import io.shardsmith.admin.status.Advisor.Case;
import io.shardsmith.runtime.load.LoadReport.KeyRate;
import io.shardsmith.runtime.load.LoadReport.Rates;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdvisorTest {
  private static final List<String> NODES = List.of("a", "b", "c", "d");

  private final Advisor advisor = new Advisor();

  @Test
  void aKeyIsHotByWhatAllClientsDoTogether() {
    var client = new Rates(Map.of("a", 4.0, "b", 4.0), List.of(key(1, 4), key(2, 0.5)));

    assertThat(new Demand(NODES, List.of(client)).hotKeys()).isEmpty();
    assertThat(new Demand(NODES, List.of(client, client, client)).hotKeys())
        .extracting(KeyRate::token, KeyRate::perSecond)
        .containsExactly(tuple(1L, 12.0));
  }

  @Test
  void aNodeIsHotWellAboveTheMeanAndNotByChance() {
    assertThat(demand(150, 100, 100, 100).isHot("a")).isTrue();
    assertThat(demand(140, 100, 100, 100).isHot("a")).isFalse();
    assertThat(demand(8, 1, 1, 1).isHot("a")).isFalse();
  }

  @Test
  void saltingHelpsOnlyWrites() {
    Demand skewed = demand(550, 150, 150, 150);

    assertThat(advise(1, WRITE, 400, true, skewed)).isEqualTo(new Advice(Remedy.SALT));
    assertThat(advise(1, READ, 400, true, skewed)).isEqualTo(new Advice(Remedy.ISOLATE, "a"));
  }

  @Test
  void twoKeysGetTwoNodesAndOneKeyGetsOne() {
    Demand skewed = demand(700, 110, 90, 100);

    assertThat(advise(1, WRITE, 300, false, skewed).target()).isEqualTo("a");
    assertThat(advise(2, WRITE, 300, false, skewed).target()).isEqualTo("c");
    assertThat(advise(2, READ, 300, false, skewed).target()).isEqualTo("c");
  }

  @Test
  void aKeyIsIsolatedOnlyWhereThatHelps() {
    assertThat(advise(1, WRITE, 50, false, demand(100, 100, 100, 100)).remedy())
        .isEqualTo(Remedy.NONE);
    assertThat(advise(1, WRITE, 400, false, demand(410, 200, 200, 200)).remedy())
        .isEqualTo(Remedy.CHANGE_CODE);
    assertThat(advise(1, WRITE, 200, false, demand(700, 300)).remedy()).isEqualTo(Remedy.ADD_NODE);
  }

  @Test
  void aSaltedKeyIsSpreadFurtherOnlyIfItsNodesAreHot() {
    var salted = new Case(1, WRITE, 400, List.of("a", "b"), true);

    assertThat(advisor.advise(salted, demand(350, 350, 150, 150)).remedy()).isEqualTo(Remedy.SALT);
    assertThat(advisor.advise(salted, demand(350, 350, 350, 350)).remedy()).isEqualTo(Remedy.NONE);
  }

  private Advice advise(int id, Access access, double perSecond, boolean saltable, Demand demand) {
    return advisor.advise(new Case(id, access, perSecond, List.of("a"), saltable), demand);
  }

  private static Demand demand(double... rates) {
    var byNode = new HashMap<String, Double>();
    for (double rate : rates) {
      byNode.put(NODES.get(byNode.size()), rate);
    }
    return new Demand(NODES.subList(0, rates.length), List.of(new Rates(byNode, List.of())));
  }

  private static KeyRate key(long token, double perSecond) {
    return new KeyRate("g", token, perSecond, new byte[0]);
  }
}
