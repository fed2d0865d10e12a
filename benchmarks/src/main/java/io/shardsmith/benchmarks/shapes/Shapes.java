package io.shardsmith.benchmarks.shapes;

import static java.util.stream.Collectors.joining;

import io.shardsmith.benchmarks.contestant.Jdbc;
import io.shardsmith.benchmarks.shop.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** Keyed calls through Shardsmith, and as JDBC on the same rows that is told each row's node. */
public final class Shapes {
  private static final int KEYS = 2000;
  private static final int UPLOADS = 16;

  private final Store.Calls calls;
  private final List<? extends DataSource> nodes;
  private final String[] names =
      IntStream.range(0, KEYS).mapToObj(Rows::email).toArray(String[]::new);
  private final byte[] megabyte = new byte[1 << 20];

  /** One call, in the two ways. Both return the same for the same number. */
  public record Shape(String name, LongFunction<Object> shardsmith, LongFunction<Object> jdbc) {}

  private interface OnNode {
    List<?> call(DataSource node, int key);
  }

  /** Loads the rows. */
  public Shapes(Store store, List<? extends DataSource> nodes) {
    this.calls = store.calls();
    this.nodes = nodes;
    new Random(1).nextBytes(megabyte);
    store.createSchema();
    calls.addCounters(Rows.range(0, KEYS, n -> new Store.Counter(n, 0)));
    calls.addNamed(Arrays.stream(names).map(name -> new Store.Named(name, 0)).toList());
    calls.addDaily(Rows.range(0, KEYS, n -> new Store.Daily(names[(int) n], (int) n, 0)));
    calls.addWide(Rows.range(0, KEYS, Wide::of));
    Rows.range(0, UPLOADS, n -> new Store.Upload(n, megabyte)).forEach(calls::addUpload);
  }

  public List<Shape> all() {
    String selectWide =
        IntStream.rangeClosed(1, 10)
            .mapToObj("amount%1$d, label%1$d, price%1$d"::formatted)
            .collect(joining(", ", "select id, ", " from wide where id = ?"));
    return List.of(
        shape(
            "read, number key",
            KEYS,
            calls::counter,
            (node, key) ->
                Jdbc.list(
                    node,
                    "select id, hits from counter where id = ?",
                    s -> s.setLong(1, key),
                    row -> new Store.Counter(row.getLong(1), row.getLong(2)))),
        shape(
            "read, text key",
            KEYS,
            key -> calls.named(names[key]),
            (node, key) ->
                Jdbc.list(
                    node,
                    "select name, hits from named where name = ?",
                    s -> s.setString(1, names[key]),
                    row -> new Store.Named(row.getString(1), row.getLong(2)))),
        shape("read, composite key", KEYS, key -> calls.daily(names[key], key), this::daily),
        shape(
            "read, 31 columns",
            KEYS,
            calls::wide,
            (node, key) -> Jdbc.list(node, selectWide, s -> s.setLong(1, key), Wide::read)),
        shape(
            "read, 1 MB",
            UPLOADS,
            key -> calls.upload(key).content().length,
            (node, key) ->
                Jdbc.list(
                    node,
                    "select id, content from upload where id = ?",
                    s -> s.setLong(1, key),
                    row -> row.getBytes(2).length)),
        shape(
            "update",
            KEYS,
            calls::hit,
            (node, key) ->
                changed(
                    Jdbc.update(
                        node,
                        "update counter set hits = hits + 1 where id = ?",
                        s -> s.setLong(1, key)))),
        shape("update, 1 MB", UPLOADS, key -> calls.replace(key, megabyte), this::replace));
  }

  private List<?> daily(DataSource node, int key) {
    return Jdbc.list(
        node,
        "select name, day_number, hits from daily where name = ? and day_number = ?",
        statement -> {
          statement.setString(1, names[key]);
          statement.setInt(2, key);
        },
        row -> new Store.Daily(row.getString(1), row.getInt(2), row.getLong(3)));
  }

  private List<?> replace(DataSource node, int key) {
    return changed(
        Jdbc.update(
            node,
            "update upload set content = ? where id = ?",
            statement -> {
              statement.setBytes(1, megabyte);
              statement.setLong(2, key);
            }));
  }

  private Shape shape(String name, int keys, IntFunction<Object> shardsmith, OnNode jdbc) {
    List<DataSource> nodeOfKey =
        IntStream.range(0, keys)
            .<DataSource>mapToObj(key ->
                nodes.stream()
                    .filter(node -> !jdbc.call(node, key).isEmpty())
                    .findFirst()
                    .orElseThrow())
            .toList();
    return new Shape(
        name,
        n -> shardsmith.apply((int) (n % keys)),
        n -> jdbc.call(nodeOfKey.get((int) (n % keys)), (int) (n % keys)).getFirst());
  }

  private static List<Integer> changed(int count) {
    return count == 0 ? List.of() : List.of(count);
  }
}
