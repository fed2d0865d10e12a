package io.shardsmith.tests.merging;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.merging.Market.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** A cluster of two nodes, and a shard key that lives on each. */
final class TwoNodes {
  final Pitfalls queries;
  final long a;
  final long b;

  TwoNodes(Databases databases, Collation collation) {
    this(databases, databases.create(2, collation));
  }

  TwoNodes(Databases databases, List<TestDatabase> nodes) {
    Layouts.createVendorTypes(nodes);
    var cluster =
        databases.closeLater(
            ShardedSamples.open(ClusterConfig.ofUrls(Databases.urls(nodes)).withPoolSize(4)));
    cluster.createSchema();
    queries = cluster.queries();
    var blank = new Sample(0, 0, null, null, null, null, null, null);
    queries.add(LongStream.range(0, 40).mapToObj(side -> at(side, 0, blank)).toList());
    a = lowestSide(databases.oracle(nodes.getFirst()));
    b = lowestSide(databases.oracle(nodes.getLast()));
    queries.clear();
  }

  private static long lowestSide(Oracle node) {
    return node.list(Long.class, "select min(side) from sample").getFirst();
  }

  /** Stores rows on each node, whatever their keys say. */
  void put(List<Sample> onA, List<Sample> onB) {
    var rows = new ArrayList<Sample>();
    onA.forEach(row -> rows.add(at(a, rows.size(), row)));
    onB.forEach(row -> rows.add(at(b, rows.size(), row)));
    queries.add(rows);
  }

  private static Sample at(long side, long id, Sample row) {
    return new Sample(
        side, id, row.word(), row.anyCase(), row.x(), row.tiny(), row.code(), row.bytes());
  }
}
