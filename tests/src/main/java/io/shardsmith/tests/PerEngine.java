package io.shardsmith.tests;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;

/**
 * A fixture that the tests of a class share, built once on each engine when it is first needed.
 *
 * <pre>{@code
 * @AutoClose private static final PerEngine<Shop> SHOP = new PerEngine<>(databases -> openAndLoad(databases));
 *
 * @OnEachEngine
 * void countsOrders(Engine engine) {
 *   assertThat(SHOP.on(engine).orders().count()).isEqualTo(3);
 * }
 * }</pre>
 */
public final class PerEngine<T> implements AutoCloseable {
  private final Function<Databases, T> build;
  private final Map<Engine, T> fixtures = new EnumMap<>(Engine.class);
  private final Map<Engine, Databases> databases = new EnumMap<>(Engine.class);

  public PerEngine(Function<Databases, T> build) {
    this.build = build;
  }

  public synchronized T on(Engine engine) {
    return fixtures.computeIfAbsent(
        engine, _ -> build.apply(databases.computeIfAbsent(engine, Databases::new)));
  }

  @Override
  public synchronized void close() {
    fixtures.clear();
    databases.values().forEach(Databases::close);
  }
}
