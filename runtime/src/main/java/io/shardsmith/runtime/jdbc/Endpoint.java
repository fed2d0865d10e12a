package io.shardsmith.runtime.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One database, and the two pools that reach it.
 *
 * <p>Calls use the main pool. Leases, index entries and replicated copies use the upkeep pool,
 * since a transaction needs them while it holds a main connection. Nothing waits for a connection
 * while it holds an upkeep one, so the pools cannot deadlock however small they are.
 */
public final class Endpoint implements AutoCloseable {
  /** A wait for a connection looks up this often, to see if the node is down or the call is off. */
  private static final long WAIT_SLICE_MILLIS = 250;

  private final Vendor vendor;
  private final String address;
  private final @Nullable Pool main;
  private final @Nullable Pool upkeep;
  private final List<HikariDataSource> owned;
  private final Semaphore fanOutShare;
  private final Semaphore upkeepShare;
  private final Gate gate = new Gate();
  private final Duration silenceLimit;
  private final Duration connectionTimeout;
  private final ErrorTranslator errors;
  private volatile String name;
  private volatile boolean closed;
  private volatile @Nullable KeptIndexes kept;
  private volatile boolean signsWrites;
  private volatile boolean preparesTransactions;

  Endpoint(
      String name,
      Vendor vendor,
      String address,
      @Nullable Pool main,
      @Nullable Pool upkeep,
      List<HikariDataSource> owned,
      ClusterConfig config) {
    this.name = name;
    this.vendor = vendor;
    this.address = address;
    this.main = main;
    this.upkeep = upkeep;
    this.owned = owned;
    this.fanOutShare = new Semaphore(Math.max(1, config.poolSize() / 2), true);
    this.connectionTimeout = config.connectionTimeout();
    this.errors = new ErrorTranslator(vendor, config.valuesInErrors());
    // One connection is kept free for probes. Without it, silence could just be a busy pool.
    int upkeepSize =
        Optional.ofNullable(upkeep).flatMap(Pool::usage).map(NodeHealth.Pool::max).orElse(1);
    this.upkeepShare = new Semaphore(Math.max(1, upkeepSize - 1), true);
    boolean embedded = vendor.dialect() == Dialect.H2 && !address.contains("://");
    this.silenceLimit = embedded || upkeepSize == 1 ? Duration.ofDays(1) : config.silenceLimit();
  }

  /** One that has no database behind it, and only ever fails for this reason. */
  public static Endpoint absent(
      String name,
      Vendor vendor,
      String address,
      ClusterConfig config,
      Supplier<ShardsmithException> reason) {
    var absent = new Endpoint(name, vendor, address, null, null, List.of(), config);
    absent.gate.shut(reason);
    return absent;
  }

  public boolean isAbsent() {
    return main == null;
  }

  public Gate gate() {
    return gate;
  }

  /** Its node's name or, until that is known, its place in the configuration. */
  public String name() {
    return name;
  }

  public void rename(String name) {
    this.name = name;
  }

  public Vendor vendor() {
    return vendor;
  }

  /** Its URL, without credentials or options. */
  public String address() {
    return address;
  }

  /** How busy the main pool is, if it says. */
  public Optional<NodeHealth.Pool> poolUsage() {
    return Optional.ofNullable(main).flatMap(Pool::usage);
  }

  public Session borrow(Watch watch) {
    return borrow(main, null, watch, true);
  }

  /** For an operator's work, which may be to mend a database that calls are kept from. */
  public Session borrowPastGate() {
    return borrow(main, null, Watch.NONE, false);
  }

  /** Borrows from the half of the pool that calls to several nodes share. */
  public Session borrowForFanOut(Watch watch) {
    return borrowWithin(fanOutShare, main, watch);
  }

  public Session borrowForUpkeep(Watch watch) {
    return borrowWithin(upkeepShare, upkeep, watch);
  }

  /** Whether this client can prepare transactions here, and see them all. It asks until it can. */
  public boolean preparesTransactions(Session session) {
    String isOn = vendor.twoPhase().isOn();
    if (!preparesTransactions) {
      preparesTransactions =
          isOn == null || session.list(BoundSql.system(isOn), row -> row.getBoolean(1)).getFirst();
    }
    return preparesTransactions;
  }

  @Override
  public void close() {
    closed = true;
    // Together, since each can take seconds to give up on a node that is down.
    Parallel.forEach(owned, HikariDataSource::close);
  }

  /** Sets what sessions declare before they write. */
  public void keep(@Nullable KeptIndexes indexes) {
    kept = indexes;
  }

  @Nullable KeptIndexes kept() {
    return kept;
  }

  /** Sets whether writes carry the mark that an adopted database knows Shardsmith's by. */
  public void signWrites(boolean signs) {
    signsWrites = signs;
  }

  boolean signsWrites() {
    return signsWrites;
  }

  BoundSql signed(BoundSql write) {
    return signsWrites
        ? new BoundSql(vendor().writeSignature() + write.text(), write.binds(), write.values())
        : write;
  }

  Session borrowForProbe() {
    return borrow(upkeep, null, Watch.NONE, false);
  }

  Duration silenceLimit() {
    return silenceLimit;
  }

  ErrorTranslator errors() {
    return errors;
  }

  private Session borrowWithin(Semaphore share, @Nullable Pool pool, Watch watch) {
    long start = System.nanoTime();
    gate.check();
    try {
      while (!share.tryAcquire(slice(watch), TimeUnit.MILLISECONDS)) {
        gate.check();
        checkPatience(start, watch);
      }
    } catch (InterruptedException e) {
      throw Watch.interrupted(name, e);
    }
    try {
      return borrow(pool, share, watch, true);
    } catch (RuntimeException e) {
      share.release();
      throw e;
    }
  }

  private Session borrow(
      @Nullable Pool pool, @Nullable Semaphore share, Watch watch, boolean gated) {
    long start = System.nanoTime();
    try {
      while (true) {
        if (gated || pool == null) {
          gate.check();
        }
        if (closed || pool == null) {
          throw new IllegalStateException("the database is closed");
        }
        Connection connection = pool.tryBorrow(slice(watch));
        if (connection != null) {
          var session = new Session(this, pool, connection, share, watch);
          gate.enter(session);
          return session;
        }
        checkPatience(start, watch);
      }
    } catch (SQLException e) {
      if (e.getCause() instanceof InterruptedException interrupt) {
        throw Watch.interrupted(name, interrupt);
      }
      throw new NodeUnavailableException(
          "could not connect to " + address, name, ErrorTranslator.scrubLogin(e));
    }
  }

  private static long slice(Watch watch) {
    return Math.clamp(TimeUnit.NANOSECONDS.toMillis(watch.nanosLeft()), 1, WAIT_SLICE_MILLIS);
  }

  private void checkPatience(long start, Watch watch) {
    watch.check(name);
    if (System.nanoTime() - start > connectionTimeout.toNanos()) {
      throw new NodeUnavailableException(
          "no connection was free for " + connectionTimeout.toMillis() + " ms", name, null);
    }
  }
}
