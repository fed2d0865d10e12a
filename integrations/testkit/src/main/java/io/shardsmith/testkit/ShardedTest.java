package io.shardsmith.testkit;

import io.shardsmith.runtime.Database;
import io.shardsmith.testkit.internal.DatabaseLocks;
import io.shardsmith.testkit.internal.ShardedExtension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Runs a class's tests on a throwaway cluster, which has no rows when each test starts.
 *
 * {@snippet :
 * @ShardedTest(Shop.class)
 * class OrdersTest {
 *   @Test
 *   void latestVisitsOneNode(Orders orders, TestCluster<Shop> cluster) {
 *     cluster.assertVisits(1, () -> orders.latest(7, 10));
 *   }
 * }
 * }
 *
 * <p>Constructors, tests and lifecycle methods may take the database, its repositories and its
 * {@link TestCluster}. Beside {@code @SpringBootTest} or {@code @MicronautTest}, the application's
 * own beans use the cluster, and the framework injects them.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ExtendWith(ShardedExtension.class)
@ResourceLock(providers = DatabaseLocks.class)
public @interface ShardedTest {
  /** The {@code @ShardedDatabase} interfaces. Each gets a cluster of its own. */
  Class<? extends Database>[] value();

  /** How many nodes a cluster has, from 1 to {@value TestCluster#MOST_NODES}. */
  int nodes() default 4;

  /** What the nodes run on. */
  TestServer server() default TestServer.H2;
}
