package io.shardsmith.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import io.shardsmith.framework.DatabaseCustomizer;
import io.shardsmith.framework.DatabaseProperty;
import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.spring.audit.AuditLog;
import io.shardsmith.spring.bank.Bank;
import io.shardsmith.spring.bank.ShardedBank;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.transaction.autoconfigure.TransactionAutoConfiguration;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.Transactional;

class ConfigurationTest {
  private final Map<Class<?>, ClusterConfig> configs = new HashMap<>();
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  ShardsmithAutoConfiguration.class,
                  ShardsmithHealthAutoConfiguration.class,
                  ShardsmithMetricsAutoConfiguration.class,
                  TransactionAutoConfiguration.class))
          .withUserConfiguration(WithBank.class)
          .withBean(DatabaseCustomizer.class, () -> this::note);

  @AutoConfigurationPackage(basePackageClasses = Bank.class)
  static class WithBank {}

  @AutoConfigurationPackage(basePackageClasses = AuditLog.class)
  static class WithAuditLog {}

  static class Clerk {
    @Autowired
    @Qualifier("bank")
    Bank.Entries accounts;

    @Autowired
    @Qualifier("audit-log")
    Bank.Entries audit;

    @Transactional("bank")
    void tryAndFail() {
      accounts.add(1, "undone");
      audit.add(1, "tried");
      throw new UnsupportedOperationException();
    }
  }

  @Test
  void twoDatabasesHaveTheirOwnPropertiesBeansAndTransactions() {
    runner
        .withUserConfiguration(WithAuditLog.class, Clerk.class)
        .withPropertyValues(
            "shardsmith.create-schema=true",
            "shardsmith.poolSize=3",
            "shardsmith.databases.bank.urls=" + url() + " , " + url(),
            "shardsmith.databases.audit-log.urls[0]=" + url(),
            "shardsmith.databases.audit-log.pool-size=2")
        .run(context -> {
          assertThatThrownBy(context.getBean(Clerk.class)::tryAndFail)
              .isInstanceOf(UnsupportedOperationException.class);

          assertThat(context.getBean(Bank.class).entries().texts()).isEmpty();
          assertThat(context.getBean(AuditLog.class).entries().texts()).containsExactly("tried");
          assertThat(context.getBean(Bank.class).nodes()).hasSize(2);
        });

    assertThat(configs.get(Bank.class).poolSize()).isEqualTo(3);
    assertThat(configs.get(AuditLog.class).poolSize()).isEqualTo(2);
  }

  @Test
  void readsTheEnvironmentTellsListenersAndClosesTheDatabase() {
    Map<String, Object> variables =
        Map.of(
            "SHARDSMITH_URLS", url(),
            "SHARDSMITH_CREATE_SCHEMA", "true",
            "SHARDSMITH_LOCKTIMEOUT", "2s",
            "SHARDSMITH_HOME", "/opt");
    var calls = new ArrayList<CallReport>();
    var opened = new ArrayList<Bank>();
    runner
        .withInitializer(context ->
            context
                .getEnvironment()
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource("systemEnvironment", variables)))
        .withBean(CallListener.class, () -> calls::add)
        .run(context -> {
          opened.add(context.getBean(Bank.class));
          context.getBean(Bank.Entries.class).add(1, "a");
        });

    assertThat(configs.get(Bank.class).lockTimeout()).isEqualTo(Duration.ofSeconds(2));
    assertThat(calls).extracting(CallReport::method).containsExactly("Entries.add");
    assertThatThrownBy(opened.getFirst().entries()::texts).hasMessageContaining("closed");
  }

  @Test
  void usesADatabaseThatTheApplicationOpens() {
    runner
        .withBean("own", Bank.class, () -> ShardedBank.open(ClusterConfig.ofUrls(url())))
        .run(context -> {
          HealthIndicator health = context.getBean(HealthIndicator.class);
          assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);

          context.getBean(Bank.class).createSchema();

          assertThat(context.getBean(Bank.Entries.class).texts()).isEmpty();
          assertThat(health.health().getStatus()).isEqualTo(Status.UP);
        });
  }

  @Test
  void leavesADataSourceItsOwnTransactionManager() {
    runner
        .withConfiguration(
            AutoConfigurations.of(
                DataSourceAutoConfiguration.class,
                DataSourceTransactionManagerAutoConfiguration.class))
        .withPropertyValues("shardsmith.urls=" + url())
        .run(context ->
            assertThat(context)
                .getBeanNames(TransactionManager.class)
                .containsOnly("transactionManager", "shardsmith.bank.transaction-manager"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shardsmith.pool-sise=3          | shardsmith.pool-sise is not a property
          shardsmith.databases.bnk.user=a | shardsmith.databases.bnk.user is not a property
          shardsmith.pool-size=0          | shardsmith.pool-size: the pool size must be positive
          shardsmith.deadline=soon        | 'shardsmith.deadline'
          shardsmith.password=secret      | shardsmith.password is set, and its user is not
          shardsmith.citus=maybe          | 'shardsmith.citus'
          shardsmith.replicas=db2         | shardsmith.replicas: replica URL 1 does not start with jdbc:
          shardsmith.urls=                | shardsmith.urls: a cluster needs at least one URL
          shardsmith.urls=jdbc:h2:mem:a,b | shardsmith.urls: URL 2 does not start with jdbc:; if a URL holds a comma
          """)
  void aWrongPropertyStopsTheStartAndIsNamed(String property, String message) {
    runner
        .withPropertyValues("shardsmith.urls=" + url(), property)
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining(message));
  }

  @Test
  void describesEveryPropertyToIdes() throws IOException {
    String json =
        Files.readString(Path.of("src/main/resources/META-INF/spring-configuration-metadata.json"));
    List<String> described =
        JsonParser.parseString(json)
            .getAsJsonObject()
            .getAsJsonArray("properties")
            .asList()
            .stream()
            .map(it -> it.getAsJsonObject())
            .map(it -> it.get("name").getAsString() + " " + it.get("type").getAsString())
            .toList();

    assertThat(DatabaseProperty.ALL)
        .map(it -> "shardsmith." + it.key() + " " + it.type().getTypeName())
        .isSubsetOf(described);
  }

  private ClusterConfig note(Class<? extends Database> type, ClusterConfig config) {
    configs.put(type, config);
    return config;
  }

  private static String url() {
    return "jdbc:h2:mem:" + UUID.randomUUID();
  }
}
