package io.shardsmith.runtime.jdbc;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.vendor.Setting;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One borrowed connection, used by one thread at a time. It is in auto-commit mode until {@link
 * #begin}, and closing it rolls back whatever was not committed.
 */
public final class Session implements AutoCloseable {
  /** For a result of any length. */
  public static final int UNLIMITED = -1;

  private static final System.Logger LOG = System.getLogger(Session.class.getName());

  private static final Duration BRIEF_WAIT = Duration.ofMillis(20);

  private final Endpoint endpoint;
  private final Pool pool;
  private final Connection connection;
  private final @Nullable Semaphore share;
  private Watch watch;
  private @Nullable LocalTransaction transaction;
  private @Nullable Declarations declarations;
  private boolean closed;

  /** Precedes the next statement, in the same round trip if that is an update. */
  private @Nullable String unsentSetting;

  private volatile boolean retired;
  private @Nullable List<BoundSql> journal;

  Session(
      Endpoint endpoint, Pool pool, Connection connection, @Nullable Semaphore share, Watch watch) {
    this.endpoint = endpoint;
    this.pool = pool;
    this.connection = connection;
    this.share = share;
    this.watch = watch;
  }

  public Vendor vendor() {
    return endpoint.vendor();
  }

  public String node() {
    return endpoint.name();
  }

  /** Hands the session to the next call of its transaction. */
  public Session watchedBy(Watch watch) {
    this.watch = watch;
    return this;
  }

  public <R extends @Nullable Object> R query(BoundSql sql, CursorReader<R> reader) {
    return query(sql, UNLIMITED, false, reader);
  }

  /** Runs a query that fails once it has more than {@code maxRows} rows. */
  public <R extends @Nullable Object> R query(BoundSql sql, int maxRows, CursorReader<R> reader) {
    return query(sql, maxRows, false, reader);
  }

  public <T> List<T> list(BoundSql sql, RowMapper<T> mapper) {
    return query(sql, CursorReader.all(mapper));
  }

  /** Runs a write that returns rows. */
  public <R extends @Nullable Object> R updateReturning(BoundSql sql, CursorReader<R> reader) {
    beforeWrite(sql);
    if (transaction != null) {
      return query(endpoint.signed(sql), UNLIMITED, false, reader);
    }
    return query(
        endpoint.signed(sql),
        UNLIMITED,
        true,
        rows -> {
          try {
            return reader.read(rows);
          } catch (SQLException e) {
            throw new UnexpectedResultException(
                "the write is stored, but its rows do not fit the result (SQL state "
                    + e.getSQLState()
                    + ")");
          }
        });
  }

  /** Runs a write, and returns how many rows it found. */
  public long update(BoundSql sql) {
    beforeWrite(sql);
    String setting = takeUnsentSetting();
    String signed = endpoint.signed(sql).text();
    String text = setting == null ? signed : setting + ";" + signed;
    try (PreparedStatement statement = connection.prepareStatement(text);
        var _ = watch.guard(this, statement)) {
      sql.bindTo(statement, vendor());
      boolean hasRows = statement.execute();
      if (setting != null) {
        hasRows = statement.getMoreResults();
      }
      return hasRows ? 0 : statement.getLargeUpdateCount();
    } catch (SQLException e) {
      throw failure(e, transaction == null);
    }
  }

  /** Runs several writes in order, in one round trip where the database allows it. */
  public void updateAll(BoundSql... writes) {
    if (writes.length > 1 && vendor().runsSeveralStatementsAtOnce()) {
      update(
          BoundSql.join(endpoint.signsWrites() ? ";" + vendor().writeSignature() : "; ", writes));
    } else {
      Stream.of(writes).forEach(this::update);
    }
  }

  /** Runs writes that have the same text, and returns how many rows each found. */
  public int[] batch(List<BoundSql> writes) {
    if (writes.size() == 1) {
      return new int[] {(int) update(writes.getFirst())};
    }
    sendSetting();
    try (PreparedStatement statement =
            connection.prepareStatement(endpoint.signed(writes.getFirst()).text());
        var _ = watch.guard(this, statement)) {
      for (BoundSql write : writes) {
        beforeWrite(write);
        write.bindTo(statement, vendor());
        statement.addBatch();
      }
      return statement.executeBatch();
    } catch (SQLException e) {
      throw failure(e, transaction == null);
    }
  }

  /** Runs DDL or a setting, in which a question mark is only text. */
  public void execute(String sql) {
    sendSetting();
    try (Statement statement = connection.createStatement();
        var _ = watch.guard(this, statement)) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw failure(e, false);
    }
  }

  /**
   * Starts a query whose rows are fetched as they are read. Outside a transaction, the cursor takes
   * the session over and closes it.
   */
  public Cursor open(BoundSql sql) {
    sendSetting();
    boolean ownsSession = transaction == null;
    if (ownsSession) {
      // PostgreSQL's driver fetches in parts only inside a transaction.
      begin();
    }
    try {
      // The connection closes the statement, should the query fail.
      PreparedStatement statement = connection.prepareStatement(sql.text());
      statement.setFetchSize(JdbcCursor.FETCH_SIZE);
      sql.bindTo(statement, vendor());
      ResultSet rows;
      try (var _ = watch.guard(this, statement)) {
        rows = statement.executeQuery();
      }
      // The deadline covers the start of a stream, not the time that its consumer takes.
      watch = Watch.NONE;
      return new JdbcCursor(this, rows, UNLIMITED, cursor -> end(cursor, statement, ownsSession));
    } catch (SQLException e) {
      throw failure(e, false);
    }
  }

  /** Lends the bare connection to code that is not Shardsmith's. */
  public <T> T lend(Database.NodeJob<T> job) {
    sendSetting();
    try {
      return job.run(node(), connection);
    } catch (SQLException e) {
      throw failure(e, false);
    }
  }

  /** Runs {@code work}, and adds each write that it sends to {@code writes}. */
  public <R> R journaling(List<BoundSql> writes, Function<Session, R> work) {
    List<BoundSql> outer = journal;
    journal = writes;
    try {
      return work.apply(this);
    } finally {
      journal = outer;
    }
  }

  /** Adds a write to the journal, if one is being kept, without sending it. */
  public void addToJournal(BoundSql write) {
    if (journal != null) {
      journal.add(write);
    }
  }

  public void begin() {
    begin(Isolation.READ_COMMITTED);
  }

  public void begin(Isolation isolation) {
    transaction = new LocalTransaction(this, connection);
    try {
      pool.begin(connection);
    } catch (SQLException e) {
      throw failure(e, false);
    }
    if (isolation != Isolation.READ_COMMITTED) {
      transaction.set(vendor().isolate(isolation.name().replace('_', ' ')));
    }
  }

  /** The transaction that has begun. */
  public LocalTransaction transaction() {
    return requireNonNull(transaction, "no transaction has begun");
  }

  /** Bounds each lock wait of the transaction that has begun. */
  public void boundLockWaits(Duration limit) {
    Setting setting = vendor().boundLockWaits(limit);
    if (setting.undo() == null && vendor().runsSeveralStatementsAtOnce()) {
      unsentSetting = setting.apply();
    } else {
      transaction().set(setting);
    }
  }

  /** Tells the tables' guards that this session keeps these indexes, until it is closed. */
  public void declare(KeptIndexes kept) {
    declarations().keep(kept);
  }

  void rolledBackToSavepoint() {
    declarations().rolledBackToSavepoint();
  }

  public void commit() {
    transaction().commit(null);
  }

  /**
   * Tries an insert that closing the session will roll back. Returns false if a running transaction
   * holds the same row. The wait is short, since that one may need this connection to finish.
   */
  public boolean tryInsertBriefly(BoundSql insert) {
    begin();
    try {
      transaction().set(vendor().boundLockWaits(BRIEF_WAIT), insert);
      return true;
    } catch (NodeUnavailableException e) {
      throw e;
    } catch (RetryableException _) {
      return false;
    }
  }

  /** Ends the connection with no rollback, so that a prepared transaction outlives it. */
  public void disconnect() {
    retire();
    Pool.disconnect(connection);
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (!retired && transaction != null) {
        transaction.end();
        pool.end(connection);
      }
      if (!retired && declarations != null) {
        declarations.takeBack();
      }
    } catch (SQLException e) {
      retired = true;
      LOG.log(System.Logger.Level.DEBUG, "rollback failed with SQL state {0}", e.getSQLState());
    } finally {
      endpoint.gate().leave(this, !retired);
      pool.release(connection, retired);
      if (share != null) {
        share.release();
      }
    }
  }

  /** Keeps the connection from being used again after this session. */
  void retire() {
    retired = true;
  }

  /** Breaks the connection, from any thread. */
  void abort() {
    retire();
    Pool.abort(connection);
  }

  /** Runs a statement that no deadline may cancel, and leaves its error to the caller. */
  void executeUnwatched(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  RuntimeException failure(SQLException error, boolean committing) {
    if (endpoint.errors().losesConnection(error)) {
      retire();
    }
    ShardsmithException failure = endpoint.errors().translate(error, node(), watch, committing);
    if (transaction != null) {
      transaction.noteFailure(failure);
    }
    return endpoint.errors().isNotOwned(error) ? new StaleMapException(node()) : failure;
  }

  private <R extends @Nullable Object> R query(
      BoundSql sql, int maxRows, boolean committing, CursorReader<R> reader) {
    sendSetting();
    try (PreparedStatement statement =
            maxRows == UNLIMITED || maxRows == Integer.MAX_VALUE
                ? connection.prepareStatement(sql.text())
                : vendor().prepareLimited(connection, sql.text(), maxRows + 1);
        var _ = watch.guard(this, statement)) {
      sql.bindTo(statement, vendor());
      try (ResultSet rows = statement.executeQuery()) {
        return reader.read(new JdbcCursor(this, rows, maxRows, null));
      }
    } catch (SQLException e) {
      throw failure(e, committing);
    }
  }

  private @Nullable String takeUnsentSetting() {
    String setting = unsentSetting;
    unsentSetting = null;
    return setting;
  }

  private void sendSetting() {
    String setting = takeUnsentSetting();
    if (setting != null) {
      execute(setting);
    }
  }

  private void beforeWrite(BoundSql write) {
    if (transaction != null) {
      transaction.noteWrite();
    }
    declarations().prepareFor(write, transaction != null);
    addToJournal(write);
  }

  /** Made at the first write, so that a read allocates nothing for it. */
  private Declarations declarations() {
    if (declarations == null) {
      declarations = new Declarations(this, endpoint);
    }
    return declarations;
  }

  private void end(JdbcCursor cursor, Statement statement, boolean ownsSession) {
    try {
      if (ownsSession && vendor().drainsResultsOnClose() && !cursor.skipToEnd()) {
        abort();
      } else if (!closed) {
        statement.close();
      }
    } catch (SQLException _) {
      retire();
    } finally {
      if (ownsSession) {
        close();
      }
    }
  }
}
