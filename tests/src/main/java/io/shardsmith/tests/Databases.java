package io.shardsmith.tests;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Makes fresh databases on one engine. Closing it drops them, and ends what was opened on them. */
public final class Databases implements AutoCloseable {
  private final Engine engine;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  public Databases(Engine engine) {
    this.engine = engine;
  }

  public Engine engine() {
    return engine;
  }

  public TestDatabase create() {
    return create(Collation.DEFAULT);
  }

  public TestDatabase create(Collation collation) {
    String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    engine.server().create(name, collation);
    closeLater(() -> engine.server().drop(name));
    return new TestDatabase(engine, name);
  }

  public List<TestDatabase> create(int count) {
    return create(count, Collation.DEFAULT);
  }

  public List<TestDatabase> create(int count, Collation collation) {
    return Stream.generate(() -> create(collation)).limit(count).toList();
  }

  /** The URLs of as many new databases, for {@code ClusterConfig.ofUrls}. */
  public String[] createUrls(int count) {
    return urls(create(count));
  }

  public static String[] urls(List<TestDatabase> databases) {
    return databases.stream().map(TestDatabase::url).toArray(String[]::new);
  }

  /** A new proxy in front of a database. */
  public Proxy proxy(TestDatabase database) {
    return closeLater(new Proxy(database));
  }

  /** Plain JDBC on a database. */
  public Oracle oracle(TestDatabase database) {
    return closeLater(new Oracle(database));
  }

  /** Closes a resource, such as an open cluster, before whatever was made ahead of it. */
  public synchronized <T extends AutoCloseable> T closeLater(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public synchronized void close() {
    var failure = new IllegalStateException("Could not clean up on " + engine);
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (Exception e) {
        failure.addSuppressed(e);
      }
    }
    if (failure.getSuppressed().length > 0) {
      throw failure;
    }
  }
}
