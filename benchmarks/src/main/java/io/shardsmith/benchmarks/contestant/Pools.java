package io.shardsmith.benchmarks.contestant;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.util.List;
import javax.sql.DataSource;

/** One HikariCP pool for each node, which all contestants share. */
public record Pools(List<HikariDataSource> nodes, int connections) implements AutoCloseable {

  public static Pools open(List<String> urls, int connections) {
    return new Pools(urls.stream().map(url -> pool(url, connections)).toList(), connections);
  }

  private static HikariDataSource pool(String url, int connections) {
    var config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(connections);
    return new HikariDataSource(config);
  }

  /** The node of a key, for the contestants that are told how to route. */
  int nodeOf(long key) {
    return Math.floorMod(key, nodes.size());
  }

  DataSource[] toArray() {
    return nodes.toArray(DataSource[]::new);
  }

  /** Runs statements on every node. */
  public void execute(String script) {
    nodes.forEach(node -> Jdbc.update(node, script, _ -> {}));
  }

  @Override
  public void close() {
    nodes.forEach(HikariDataSource::close);
  }
}
