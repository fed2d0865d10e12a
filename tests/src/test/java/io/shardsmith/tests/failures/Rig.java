package io.shardsmith.tests.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.failures.Bank.Account;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A bank on two nodes, each behind a proxy. */
record Rig(Bank bank, List<TestDatabase> nodes, List<Proxy> proxies) {
  static Rig open(Databases databases) {
    List<TestDatabase> nodes = databases.create(2);
    List<Proxy> proxies = nodes.stream().map(databases::proxy).toList();
    var config = ClusterConfig.ofUrls(Proxy.urls(proxies)).withPoolSize(2);
    Bank bank = databases.closeLater(ShardedBank.open(config));
    bank.createSchema();
    return new Rig(bank, nodes, proxies);
  }

  static Account account(String id) {
    return new Account(id, id + "@example.com", id, new BigDecimal("10.00"), Bank.Tier.BASIC, 0);
  }

  /** What {@code call} throws while every node's proxy is set with a trap. */
  Throwable failureWith(Function<Proxy, Trap> set, Runnable call) {
    List<Trap> traps = proxies.stream().map(set).toList();
    Throwable thrown = catchThrowable(call::run);
    traps.forEach(Trap::release);
    assertThat(traps).anyMatch(Trap::isSprung);
    return thrown;
  }

  static Predicate<String> startsWith(String start) {
    return sql -> sql.replaceAll("[\"`]", "").startsWith(start);
  }
}
