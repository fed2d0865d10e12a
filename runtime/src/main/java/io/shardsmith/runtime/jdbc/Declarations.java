package io.shardsmith.runtime.jdbc;

import io.shardsmith.runtime.vendor.Setting;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What a session has told the triggers that guard its tables: which indexes it keeps and, on an
 * adopted database, that it is Shardsmith's. Both are taken back before the connection is reused.
 */
final class Declarations {
  private final Session session;
  private final Endpoint endpoint;
  private boolean keepsIndexes;
  private @Nullable Setting signature;

  Declarations(Session session, Endpoint endpoint) {
    this.session = session;
    this.endpoint = endpoint;
  }

  /** Declares whatever this write needs and the session has not declared. */
  void prepareFor(BoundSql write, boolean inTransaction) {
    Vendor vendor = endpoint.vendor();
    KeptIndexes kept = keepsIndexes ? null : endpoint.kept();
    // Outside a transaction a client gives no row a new term.
    if (kept != null && (inTransaction || vendor.guardsEveryUpdate()) && kept.concern(write)) {
      keep(kept);
    }
    if (signature == null && endpoint.signsWrites()) {
      signature = vendor.sessionSignature().orElse(null);
      if (signature != null) {
        session.execute(signature.apply());
      }
    }
  }

  void keep(KeptIndexes kept) {
    keepsIndexes = true;
    session.execute(endpoint.vendor().declareKept(kept.signatures()));
  }

  /** A declaration that ends with the transaction also ends with a savepoint. */
  void rolledBackToSavepoint() {
    keepsIndexes &= endpoint.vendor().undeclareKept().isPresent();
  }

  void takeBack() throws SQLException {
    if (keepsIndexes) {
      undo(endpoint.vendor().undeclareKept().orElse(null));
    }
    if (signature != null) {
      undo(signature.undo());
    }
  }

  private void undo(@Nullable String statement) throws SQLException {
    if (statement != null) {
      session.executeUnwatched(statement);
    }
  }
}
