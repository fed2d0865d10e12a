package io.shardsmith.tests.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.tests.*;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.schema.Constraints.*;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** Each database enforces the model's constraints, whether or not it has them natively. */
class ConstraintsTest {
  @AutoClose static final PerEngine<Catalog> CATALOG = new PerEngine<>(Catalog::create);

  @OnEachEngine
  void aPartialUniqueIndexHoldsOnlyForItsRows(Engine engine) {
    Catalog.Rows rows = withUsers(engine, 1, 2);
    rows.add(new Order(1, 1, State.PAID, null));
    rows.add(new Order(1, 2, State.PAID, null));
    rows.add(new Order(1, 3, State.CART, null));
    rows.add(new Order(2, 1, State.CART, null));

    assertThatThrownBy(() -> rows.add(new Order(1, 4, State.CART, null)))
        .isInstanceOf(DuplicateKeyException.class);
    rows.put(new Order(1, 3, State.PAID, null));
    rows.add(new Order(1, 4, State.CART, null));

    assertThat(rows.orders(1)).hasSize(4);
  }

  @OnEachEngine
  void aUniqueIndexComparesLongTextWhole(Engine engine) {
    Catalog.Rows rows = withUsers(engine, 3);
    String start = "x".repeat(1_500);
    rows.add(new Order(3, 1, State.PAID, start + "a"));
    rows.add(new Order(3, 2, State.PAID, start + "b"));

    assertThatThrownBy(() -> rows.add(new Order(3, 3, State.PAID, start + "a")))
        .isInstanceOf(DuplicateKeyException.class);
  }

  @OnEachEngine(Engine.MARIADB)
  void aUniqueIndexOnLongTextFollowsItsCollation(Engine engine) {
    Catalog.Rows rows = withUsers(engine, 4);
    rows.add(new Order(4, 1, State.PAID, "Kim"));

    assertThatThrownBy(() -> rows.add(new Order(4, 2, State.PAID, "kim ")))
        .isInstanceOf(DuplicateKeyException.class);
  }

  @OnEachEngine
  void anUpsertNeverChangesARowThatOnlySharesAUniqueValue(Engine engine) {
    Catalog.Rows rows = withUsers(engine, 5);
    var first = new Order(5, 1, State.CART, "first");
    rows.put(first);

    assertThatThrownBy(() -> rows.put(new Order(5, 2, State.CART, "second")))
        .isInstanceOf(DuplicateKeyException.class);
    assertThat(rows.orders(5)).containsExactly(first);
  }

  @OnEachEngine
  void foreignKeysHoldInAGroupAndToReplicatedTables(Engine engine) {
    Catalog.Rows rows = withUsers(engine, 6);
    var order = new Order(6, 1, State.PAID, null);
    rows.add(new Product("tea", "JP"));
    rows.add(order);
    rows.add(new Line(6, 1, "tea"));

    List<Runnable> violations =
        List.of(
            () -> rows.add(new Order(-6, 1, State.PAID, null)),
            () -> rows.add(new Line(6, 2, "tea")),
            () -> rows.add(new Line(6, 1, "TEA")),
            () -> rows.save(new User(6, "staff", 0, 2L, (short) 0)),
            () -> rows.remove(order));

    for (Runnable violation : violations) {
      assertThatThrownBy(violation::run).isInstanceOf(DatabaseException.class);
    }
    assertThat(rows.lines(6)).hasSize(1);
  }

  @OnEachEngine
  void aRowOfOnlyKeysCanBeUpdatedAndUpserted(Engine engine) {
    Catalog.Rows rows = withUsers(engine, 7);
    var line = new Line(7, 1, "rice");
    rows.add(new Product("rice", "TH"));
    rows.add(new Order(7, 1, State.PAID, null));

    assertThatThrownBy(() -> rows.save(line)).isInstanceOf(StaleRowException.class);
    rows.put(line);
    rows.put(line);
    rows.save(line);

    assertThat(rows.lines(7)).containsExactly(line);
  }

  @OnEachEngine
  void anUpdateRaisesTheVersionAndRefusesAStaleOne(Engine engine) {
    Catalog.Rows rows = withUsers(engine, 8);
    User stale = rows.user(8);

    User saved = rows.save(new User(8, "admin", 1, null, stale.version()));

    assertThat(saved.version()).isEqualTo((short) 1);
    assertThatThrownBy(() -> rows.save(stale)).isInstanceOf(StaleRowException.class);
    assertThat(rows.user(8)).isEqualTo(saved);
  }

  @OnEachEngine
  void anExtraColumnGetsItsDefaultAsItWasWritten(Engine engine) {
    assertThat(withUsers(engine, 9).origin(9)).isEqualTo("it's {0} ? :x -- $1 */");
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void anExtraColumnCanBeGenerated(Engine engine) {
    Catalog.Rows rows = CATALOG.on(engine).rows();
    var article = new Article(1, "Routing queries");

    rows.add(article);

    assertThat(rows.search(1, "query")).containsExactly(article);
    assertThat(rows.search(1, "merge")).isEmpty();
  }

  private static Catalog.Rows withUsers(Engine engine, long... ids) {
    Catalog.Rows rows = CATALOG.on(engine).rows();
    for (long id : ids) {
      rows.add(new User(id, "staff", 0, null, (short) 0));
    }
    return rows;
  }
}
