package io.shardsmith.runtime.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.vendor.Citus;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** Opens endpoints, and refuses a database or a session that could give wrong answers. */
public final class Connector {
  private static final AtomicInteger POOLS_OPENED = new AtomicInteger();

  /** One thread for all pools, where each would start its own. */
  private static final ScheduledExecutorService HOUSEKEEPING = Timers.named("shardsmith-pools");

  /** Addresses are stored and shown in errors. No driver here reads a login from one anyway. */
  private static final Pattern LOGIN_IN_ADDRESS =
      Pattern.compile("(?i)password=|//[^/]*(?::[^@]*)?@|//[^:/\\[(]*:(?!\\d+(?:[/,]|$))");

  private final ClusterConfig config;
  private final Model model;

  public Connector(ClusterConfig config, Model model) {
    this.config = config;
    this.model = model;
  }

  public Endpoint connect(String name, String url) {
    Vendor vendor =
        Vendor.ofUrl(url)
            .orElseThrow(
                () -> new ClusterException(name + " is not for PostgreSQL, MariaDB or H2"));
    if (LOGIN_IN_ADDRESS.matcher(vendor.addressOf(url)).find()) {
      throw new ClusterException(
          name
              + " has a login, or a port that is no number, in its address; give the user and the password as options, or with withCredentials");
    }
    String described = name + " (" + vendor.addressOf(url) + ")";
    try {
      // Without its options, since PostgreSQL's driver logs the whole of a URL that it rejects.
      DriverManager.getDriver(vendor.addressOf(url));
      DriverManager.getDriver(url);
    } catch (SQLException _) {
      throw new ClusterException(
          "no JDBC driver accepts " + described + "; check it, and add the driver for " + vendor);
    }
    var settings = new HikariConfig();
    settings.setJdbcUrl(url);
    config.user().ifPresent(settings::setUsername);
    config.password().ifPresent(settings::setPassword);
    vendor.configure(settings, config.valuesInErrors());
    return open(name, described, owned -> start(settings, config.poolSize(), owned), settings);
  }

  /**
   * The upkeep pool is a copy of the user's if that is HikariCP's. Any other lends it a connection
   * for good, so that upkeep goes on while calls hold all the rest.
   */
  public Endpoint connect(String name, DataSource source) {
    var upkeep = new HikariConfig();
    unwrapHikari(source)
        .ifPresentOrElse(hikari -> hikari.copyStateTo(upkeep), () -> upkeep.setDataSource(source));
    return open(name, name, _ -> source, upkeep);
  }

  private Endpoint open(
      String name,
      String described,
      Function<List<HikariDataSource>, DataSource> mainSource,
      HikariConfig upkeepSettings) {
    var owned = new ArrayList<HikariDataSource>();
    boolean opened = false;
    try {
      DataSource source = mainSource.apply(owned);
      Vendor vendor;
      String address;
      Pool main;
      try (Connection sample = source.getConnection()) {
        vendor = vendorOf(sample, described);
        address = vendor.addressOf(sample.getMetaData().getURL());
        main = new Pool(source, sample);
      }
      DataSource upkeepSource =
          start(upkeepSettings, upkeepSize(source.equals(upkeepSettings.getDataSource())), owned);
      try (Connection sample = upkeepSource.getConnection()) {
        var upkeep = new Pool(upkeepSource, sample);
        opened = true;
        return new Endpoint(name, vendor, address, main, upkeep, owned, config);
      }
    } catch (SQLException e) {
      throw unreachable(described, e);
    } catch (HikariPool.PoolInitializationException e) {
      throw unreachable(
          described, e.getCause() instanceof SQLException cause ? cause : new SQLException(e));
    } finally {
      if (!opened) {
        owned.forEach(HikariDataSource::close);
      }
    }
  }

  /** Upkeep that borrows from the calls' own pool must leave them at least half of it. */
  private int upkeepSize(boolean sharesPool) {
    int half = config.poolSize() / 2;
    return sharesPool ? Math.max(1, half) : Math.max(2, half) + 1;
  }

  private Vendor vendorOf(Connection connection, String described) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    Vendor vendor =
        Vendor.ofProduct(product)
            .orElseThrow(() ->
                new ClusterException(
                    described + " is " + product + ", not PostgreSQL, MariaDB or H2"));
    if (config.isCitus()) {
      if (vendor.dialect() != Dialect.POSTGRESQL) {
        throw new ClusterException(described + " is " + product + ", and Citus needs PostgreSQL");
      }
      vendor = new Citus();
    }
    Optional<String> unsafe = vendor.findUnsafeSetting(connection, model);
    if (!connection.getAutoCommit()) {
      connection.rollback();
    }
    if (unsafe.isPresent()) {
      throw new ClusterException(described + " cannot be used: " + unsafe.get());
    }
    return vendor;
  }

  private HikariDataSource start(HikariConfig settings, int size, List<HikariDataSource> owned) {
    var pool = new HikariConfig();
    settings.copyStateTo(pool);
    pool.setPoolName("shardsmith-" + POOLS_OPENED.incrementAndGet());
    pool.setMaximumPoolSize(size);
    pool.setMinimumIdle(1);
    pool.setScheduledExecutor(HOUSEKEEPING);
    // A caller waits this long on an idle connection to a node that hangs.
    pool.setValidationTimeout(config.silenceLimit().toMillis() + 500);
    pool.setAutoCommit(true);
    pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    owned.add(new HikariDataSource(pool));
    return owned.getLast();
  }

  private static Optional<HikariDataSource> unwrapHikari(DataSource source) {
    try {
      return source.isWrapperFor(HikariDataSource.class)
          ? Optional.of(source.unwrap(HikariDataSource.class))
          : Optional.empty();
    } catch (SQLException | UnsupportedOperationException _) {
      return Optional.empty();
    }
  }

  private static NodeUnavailableException unreachable(String described, SQLException error) {
    SQLException cause = ErrorTranslator.scrubLogin(error);
    return new NodeUnavailableException(String.valueOf(cause.getMessage()), described, cause);
  }
}
