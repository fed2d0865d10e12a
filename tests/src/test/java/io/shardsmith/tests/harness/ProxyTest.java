package io.shardsmith.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Trap;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;

/** Other tests rest on the proxy seeing every statement, and cutting where it says. */
class ProxyTest {
  private Proxy proxy;
  private Oracle direct;
  private Connection connection;

  @BeforeEach
  void connect(Databases databases) throws SQLException {
    TestDatabase database = databases.create();
    database.execute("create table note (id int primary key)");
    direct = databases.oracle(database);
    proxy = databases.proxy(database);
    connection = DriverManager.getConnection(proxy.url());
  }

  @OnEachEngine
  void showsEachRunOfAPreparedStatement() throws SQLException {
    proxy.startRecording();
    try (PreparedStatement insert = connection.prepareStatement("insert into note values (?)")) {
      for (int id = 0; id < 12; id++) {
        insert.setInt(1, id);
        insert.executeUpdate();
      }
    }
    assertThat(proxy.statements()).hasSize(12).allMatch(sql -> sql.startsWith("insert into note"));
  }

  @OnEachEngine
  void cutsBeforeACommit() {
    proxy.cutBefore(Proxy.COMMIT);
    assertThatThrownBy(this::insertAndCommit).isInstanceOf(SQLException.class);
    assertThat(stored()).isEmpty();
  }

  @OnEachEngine
  void cutsAfterACommit() {
    proxy.cutAfter(Proxy.COMMIT);
    assertThatThrownBy(this::insertAndCommit).isInstanceOf(SQLException.class);
    assertThat(stored()).containsExactly(1);
  }

  @OnEachEngine
  void holdsACommit() throws Exception {
    Trap trap = proxy.holdBefore(Proxy.COMMIT);
    var writer = new FutureTask<>(this::insertAndCommit);
    Thread.ofVirtual().start(writer);
    trap.awaitSprung();
    assertThat(stored()).isEmpty();
    trap.release();
    assertThat(writer.get()).isEqualTo(1);
    assertThat(stored()).containsExactly(1);
  }

  private int insertAndCommit() throws SQLException {
    connection.setAutoCommit(false);
    int count = connection.createStatement().executeUpdate("insert into note values (1)");
    connection.commit();
    return count;
  }

  private List<Integer> stored() {
    return direct.list(Integer.class, "select id from note");
  }
}
