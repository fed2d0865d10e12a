package io.shardsmith.admin.access;

import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table in short statements that follow its primary key, so that neither memory nor any
 * transaction grows with the table. All rows of one key come from one statement: a row cannot leave
 * its key, so none is missed however it changes meanwhile.
 */
public final class Scan<T> {
  /** Below the length at which MariaDB turns an in-list into a subquery. */
  private static final int PAGE_ROWS = 900;

  private final Vendor vendor;
  private final List<Column> key;
  private final boolean keyIsUnique;
  private final String select;
  private final RowMapper<T> mapper;
  private volatile boolean stopped;

  private record Keyed<T>(Key key, T row) {}

  /**
   * Describes a scan.
   *
   * @param key the first columns of the primary key, which {@code selectList} starts with
   */
  public Scan(
      Vendor vendor,
      String table,
      List<Column> key,
      boolean keyIsUnique,
      String selectList,
      RowMapper<T> mapper) {
    this.vendor = vendor;
    this.key = key;
    this.keyIsUnique = keyIsUnique;
    this.select = "select " + selectList + " from " + vendor.quote(table);
    this.mapper = mapper;
  }

  /** Reads a sharded table's primary key, token and {@code more} columns, by shard key. */
  public static Scan<RowImage> ofRows(Vendor vendor, Table table, List<Column> more) {
    List<Column> columns =
        Stream.concat(table.primaryKey().stream(), more.stream()).distinct().toList();
    return new Scan<>(
        vendor,
        table.name(),
        table.shardKey(),
        table.shardKey().size() == table.primaryKey().size(),
        vendor.quoteAll(columns) + ", " + Table.TOKEN_COLUMN,
        row ->
            new RowImage(
                columns,
                Arrays.asList(RowImage.read(row, 1, columns)),
                row.getLong(columns.size() + 1)));
  }

  /** Works on the nodes at the same time. A failure or an interrupt stops this scan on them all. */
  public void onEach(List<Node> nodes, Consumer<Node> work) {
    Parallel.map(
        nodes,
        node -> {
          work.accept(node);
          return node;
        },
        () -> stopped = true);
  }

  public void forEachPage(Node node, Consumer<List<T>> pages) {
    Optional<Key> position = step(node, null, pages);
    while (position.isPresent()) {
      position = step(node, position.get(), pages);
    }
  }

  /**
   * Hands over the rows of some keys after {@code after}. Returns the last, unless none is left.
   */
  public Optional<Key> step(Node node, @Nullable Key after, Consumer<List<T>> pages) {
    if (stopped) {
      throw new CancellationException("the scan was interrupted");
    }
    List<Keyed<T>> page = node.run(session -> readPage(session, after));
    Optional<Key> last =
        page.size() < PAGE_ROWS ? Optional.empty() : Optional.of(page.getLast().key());
    Optional<Key> cutShort = last.filter(_ -> !keyIsUnique);
    cutShort.ifPresent(cut -> page.removeIf(row -> row.key().equals(cut)));
    if (!page.isEmpty()) {
      pages.accept(page.stream().map(Keyed::row).toList());
    }
    cutShort.ifPresent(cut -> forKey(node, cut, pages));
    return last;
  }

  /** Hands over all rows of one key, however many. */
  public void forKey(Node node, Key value, Consumer<List<T>> pages) {
    BoundSql query =
        BoundSql.of(vendor, out -> value.writeEquals(out.text(select + " where "), vendor, key));
    node.use(session -> inPages(session, query, mapper, pages));
  }

  /** Streams one query's rows, and returns how many they were. */
  public static <T> long inPages(
      Session session, BoundSql query, RowMapper<T> mapper, Consumer<List<T>> pages) {
    try (Cursor rows = session.open(query)) {
      var page = new ArrayList<T>();
      long count = 0;
      boolean more = true;
      while (more) {
        more = rows.next();
        if (more) {
          page.add(rows.map(mapper));
          count++;
        }
        if (page.size() == PAGE_ROWS || (!more && !page.isEmpty())) {
          pages.accept(List.copyOf(page));
          page.clear();
        }
      }
      return count;
    }
  }

  /** The rows that meet a condition, which may be followed by a limit or a lock. */
  public List<T> where(Session session, Fragment condition) {
    return session.list(
        BoundSql.of(vendor, out -> condition.writeTo(out.text(select + " where "))), mapper);
  }

  /** The rows with these primary keys, locked if asked. */
  public List<T> find(Session session, Table table, List<Key> primaryKeys, boolean lock) {
    InList keys = RowImage.keyList(table, primaryKeys.stream().map(Key::parts).toList());
    String columns = "(" + vendor.quoteAll(table.primaryKey()) + ") ";
    return where(session, out -> out.text(columns).inList(keys).text(lock ? " for update" : ""));
  }

  /** A statement for each column, as no one comparison is an index range on all three databases. */
  private List<Keyed<T>> readPage(Session session, @Nullable Key after) {
    var page = new ArrayList<Keyed<T>>();
    for (int same = after == null ? 0 : key.size() - 1;
        same >= 0 && page.size() < PAGE_ROWS;
        same--) {
      List<Column> compared = key.subList(0, same + 1);
      String order = " order by " + vendor.quoteAll(key) + " limit " + (PAGE_ROWS - page.size());
      BoundSql query =
          BoundSql.of(
              vendor,
              out -> {
                out.text(select);
                if (after != null) {
                  after.writeExceeded(out.text(" where "), vendor, compared);
                }
                out.text(order);
              });
      page.addAll(session.list(query, row -> new Keyed<>(Key.read(row, key), mapper.map(row))));
    }
    return page;
  }
}
