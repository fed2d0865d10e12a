package io.shardsmith.spring;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.InvalidCursorException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.LimitExceededException;
import io.shardsmith.runtime.NoRowException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.ReadOnlyException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.RolledBackException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.runtime.UnexpectedResultException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DataRetrievalFailureException;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.dao.support.PersistenceExceptionTranslator;

/**
 * Turns Shardsmith's exceptions into Spring's, with the original as the cause. One that may have
 * stored something is never transient, so that nothing retries it.
 */
public final class ShardsmithExceptionTranslator implements PersistenceExceptionTranslator {
  @Override
  public @Nullable DataAccessException translateExceptionIfPossible(RuntimeException e) {
    return e instanceof ShardsmithException ours ? translate(ours) : null;
  }

  static DataAccessException translate(ShardsmithException e) {
    String message = e.getMessage();
    return switch (e) {
      case DuplicateKeyException _ -> new org.springframework.dao.DuplicateKeyException(message, e);
      case NodeUnavailableException _ -> new TransientDataAccessResourceException(message, e);
      case RetryableException _ -> new PessimisticLockingFailureException(message, e);
      case OutcomeUnknownException _ -> new UncategorizedShardsmithException(e);
      case DatabaseException refusal -> bySqlState(refusal);
      case StaleRowException _ -> new OptimisticLockingFailureException(message, e);
      case DeadlineExceededException _ -> new QueryTimeoutException(message, e);
      case InvalidValueException _ -> new DataIntegrityViolationException(message, e);
      case NoRowException _ -> new EmptyResultDataAccessException(message, 1, e);
      case UnexpectedResultException _, LimitExceededException _ ->
          new DataRetrievalFailureException(message, e);
      case CrossShardException _,
          ReadOnlyException _,
          InvalidCursorException _,
          RolledBackException _ ->
          new InvalidDataAccessApiUsageException(message, e);
      case ClusterException _ -> new DataAccessResourceFailureException(message, e);
      default -> new UncategorizedShardsmithException(e);
    };
  }

  private static DataAccessException bySqlState(DatabaseException e) {
    String state = e.getCause() instanceof SQLException cause ? "" + cause.getSQLState() : "";
    if (state.startsWith("22") || state.startsWith("23")) {
      return new DataIntegrityViolationException(e.getMessage(), e);
    }
    return state.startsWith("42")
        ? new InvalidDataAccessResourceUsageException(e.getMessage(), e)
        : new UncategorizedShardsmithException(e);
  }
}
