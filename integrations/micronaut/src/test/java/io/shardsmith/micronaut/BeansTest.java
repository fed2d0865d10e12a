package io.shardsmith.micronaut;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micronaut.context.ApplicationContext;
import io.micronaut.context.annotation.Requires;
import io.micronaut.inject.qualifiers.Qualifiers;
import io.shardsmith.framework.DatabaseCustomizer;
import io.shardsmith.messaging.Messages;
import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BeansTest {
  @AutoClose private final Databases databases = new Databases(Engine.H2);

  @Singleton
  record Office(
      Bank bank,
      Bank.Notes notes,
      Messages<Bank.Copy> copies,
      @Named("Bank") Bank.Entries entries,
      @Named("AuditLog") Bank.Entries audit) {}

  @Singleton
  static class Clerk {
    private final Bank.Notes notes;
    private long countAtShutdown = -1;

    Clerk(Bank.Notes notes) {
      this.notes = notes;
    }

    @PreDestroy
    void leave() {
      countAtShutdown = notes.count(1);
    }
  }

  @Singleton
  @Requires(env = "customized")
  static class Customizer implements DatabaseCustomizer, CallListener {
    private final List<String> heard = new CopyOnWriteArrayList<>();

    @Override
    public ClusterConfig customize(Class<? extends Database> type, ClusterConfig config) {
      return type == Bank.class ? config.withGatherLimit(77) : config;
    }

    @Override
    public void onCall(CallReport call) {
      heard.add(call.method());
    }
  }

  @Test
  void databasesSitSideBySideAndTheirPartsAreBeans() {
    Office office = Applications.start(databases, Map.of()).getBean(Office.class);

    office.entries().add(new Bank.Entry(1, "deposit"));
    office.audit().add(new Bank.Entry(1, "seen"));

    assertThat(office.bank().nodes()).hasSize(2);
    assertThat(office.bank().entries().all()).containsExactly("deposit");
    assertThat(office.audit().all()).containsExactly("seen");
    assertThat(office.notes()).isSameAs(office.bank().notes());
    assertThat(office.copies()).isSameAs(office.bank().copies());
  }

  @Test
  void aDatabaseClosesAfterTheBeansThatUseIt() {
    ApplicationContext context = Applications.start(databases, Map.of());
    Bank bank = context.getBean(Bank.class);
    Clerk clerk = context.getBean(Clerk.class);
    bank.entries().add(new Bank.Entry(1, "deposit"));

    context.close();

    assertThat(clerk.countAtShutdown).isOne();
    assertThatThrownBy(() -> bank.notes().count(1)).hasMessageContaining("closed");
  }

  @Test
  void customizersAndListenersAreFoundAmongTheBeans() {
    ApplicationContext context = Applications.start(databases, Map.of(), "customized");

    context.getBean(Bank.Notes.class).count(1);

    assertThat(configOf(context, "Bank").gatherLimit()).isEqualTo(77);
    assertThat(context.getBean(Customizer.class).heard).containsExactly("Notes.count");
  }

  @ParameterizedTest
  @ValueSource(strings = {"yaml", "listed"})
  void filesSetSharedAndOwnProperties(String environment) {
    ApplicationContext context = Applications.start(databases, Map.of(), environment);

    assertThat(context.getBean(Bank.class).nodes()).hasSize(3);
    assertThat(configOf(context, "Bank").poolSize()).isEqualTo(4);
    assertThat(configOf(context, "AuditLog").poolSize()).isEqualTo(3);
    assertThat(configOf(context, "AuditLog").lockTimeout()).isEqualTo(Duration.ofMillis(750));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          shardsmith.pool-sise             | 3     | shardsmith.pool-sise is not a property
          shardsmith.databases.bnk.user    | sa    | shardsmith.databases.bnk.user is not a property
          shardsmith.pool-size             | 2.5   | shardsmith.pool-size is '2.5', and must be a whole number
          shardsmith.pool-size             | 0     | shardsmith.pool-size: the pool size must be positive
          shardsmith.create-schema         | ture  | shardsmith.create-schema is 'ture', and must be true or false
          shardsmith.databases.bank.deadline | 5   | shardsmith.databases.bank.deadline is '5', and must be a time with its unit
          shardsmith.urls                  | ""    | shardsmith.urls: a cluster needs at least one URL
          """)
  void aBadPropertyStopsTheStartAndIsNamed(String name, String value, String message) {
    assertThatThrownBy(() -> Applications.start(databases, Map.of(name, value)))
        .hasMessageContaining(message);
  }

  @Test
  void aCommaInsideAUrlDoesNotSplitIt() {
    String first = "jdbc:postgresql://a:5432,b:5432/shop";
    String second = "jdbc:mariadb://c/shop?sessionVariables=x=1,y=2";
    ApplicationContext context =
        Applications.start(databases, Map.of("urls", first + ", " + second + ","));

    assertThat(new EnvironmentReader(context.getEnvironment()).get("urls", String[].class))
        .hasValue(new String[] {first, second});
  }

  private static ClusterConfig configOf(ApplicationContext context, String database) {
    return context.getBean(ClusterConfig.class, Qualifiers.byName(database));
  }
}
