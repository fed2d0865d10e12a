package io.shardsmith.runtime.jdbc;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.WriteOutcome;
import io.shardsmith.runtime.vendor.Fault;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;

/** Turns a driver's error into one that names the node and quotes no value. */
final class ErrorTranslator {
  /** By SQL state, or by its first two characters. */
  private static final Map<String, String> MEANINGS =
      Map.ofEntries(
          Map.entry("08", "the connection failed"),
          Map.entry("21", "a subquery returned several rows"),
          Map.entry("22", "a value was not valid"),
          Map.entry("22001", "a value was too long"),
          Map.entry("22003", "a number was out of range"),
          Map.entry("22012", "a division by zero failed"),
          Map.entry("23", "a row was refused"),
          Map.entry("23502", "a null was refused"),
          Map.entry("28", "the login was refused"),
          Map.entry("3D", "the database does not exist"),
          Map.entry("42", "the SQL, a name in it or the access was refused"),
          Map.entry("53", "the server ran out of space, memory or connections"),
          Map.entry("57014", "the statement was cancelled"),
          Map.entry("90020", "another process has the database open"),
          Map.entry("90067", "the connection failed"),
          Map.entry("90146", "the database does not exist"));

  private static final int MOST_CAUSES = 8;

  private final Vendor vendor;
  private final boolean keepValues;

  ErrorTranslator(Vendor vendor, boolean keepValues) {
    this.vendor = vendor;
    this.keepValues = keepValues;
  }

  /**
   * @param committing whether the statement, had it succeeded, would have committed a write
   */
  ShardsmithException translate(SQLException thrown, String node, Watch watch, boolean committing) {
    SQLException error = withoutBatch(thrown);
    SQLException cause = keepValues ? thrown : scrub(error);
    Fault fault = vendor.classify(error);
    if (fault == Fault.CONNECTION_LOST && committing) {
      return new OutcomeUnknownException(node, WriteOutcome.inDoubt(node), cause);
    }
    if (watch.hasEnded()) {
      return Watch.timeUp(node, cause);
    }
    String constraint = vendor.constraintIn(error).orElse(null);
    return switch (fault) {
      case DUPLICATE -> new DuplicateKeyException(node, constraint, cause);
      case CONFLICT -> new RetryableException("lost a conflict over a lock", node, cause);
      case CONNECTION_LOST -> new NodeUnavailableException("the connection failed", node, cause);
      case REFUSED -> new DatabaseException(describe(error), node, constraint, cause);
    };
  }

  /**
   * Whether a guard refused a write to a token that is frozen or not the node's, or was changing.
   */
  boolean isNotOwned(SQLException thrown) {
    SQLException error = withoutBatch(thrown);
    return StaleMapException.GUARD_STATE.equals(error.getSQLState())
        || vendor.metChangingTriggers(error)
        || vendor.constraintIn(error).orElse("").startsWith(StaleMapException.GUARD_PREFIX);
  }

  boolean losesConnection(SQLException error) {
    return vendor.classify(withoutBatch(error)) == Fault.CONNECTION_LOST;
  }

  /** A copy with the same state, code and stack, whose messages cannot hold a value. */
  SQLException scrub(SQLException error) {
    return copy(error, describe(error));
  }

  /** For an error in connecting, whose message could quote the URL and its password. */
  static SQLException scrubLogin(SQLException error) {
    return copy(error, meaningOf(error));
  }

  private String describe(SQLException error) {
    String constraint = vendor.constraintIn(error).orElse("");
    if (constraint.startsWith(KeptIndexes.GUARD_PREFIX)) {
      return "this client's model lacks global index %s, so its write was refused"
          .formatted(constraint.substring(KeptIndexes.GUARD_PREFIX.length()));
    }
    if (vendor.quotesNoValue(error)) {
      return String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    }
    return meaningOf(error) + vendor.constraintIn(error).map(name -> " by " + name).orElse("");
  }

  private static String meaningOf(SQLException error) {
    String state = Objects.requireNonNullElse(error.getSQLState(), "HY000");
    String byClass =
        MEANINGS.getOrDefault(state.substring(0, Math.min(2, state.length())), "an error occurred");
    return "%s (SQL state %s, code %d)"
        .formatted(MEANINGS.getOrDefault(state, byClass), state, error.getErrorCode());
  }

  private static SQLException copy(SQLException error, String message) {
    var copy = new SQLException(message, error.getSQLState(), error.getErrorCode());
    copy.setStackTrace(error.getStackTrace());
    Throwable last = copy;
    Throwable cause = error.getCause();
    for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
      var classAlone = new Exception(cause.getClass().getName());
      classAlone.setStackTrace(cause.getStackTrace());
      last.initCause(classAlone);
      last = classAlone;
    }
    return copy;
  }

  /** A batch's own message quotes the statement with its values, and wraps the real error. */
  private static SQLException withoutBatch(SQLException error) {
    if (!(error instanceof BatchUpdateException)) {
      return error;
    }
    if (error.getNextException() != null) {
      return error.getNextException();
    }
    return error.getCause() instanceof SQLException cause ? withoutBatch(cause) : error;
  }
}
