package io.shardsmith.admin.move.dialect;

import io.shardsmith.runtime.jdbc.Session;
import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** Joins one PostgreSQL server's COPY to another's. No setting bears on the binary format. */
final class CopyPipe {
  private static final int CHUNK_BYTES = 1 << 16;

  private final Session from;
  private final Session to;
  private final Meter meter;
  private final ByteArrayOutputStream chunk = new ByteArrayOutputStream(CHUNK_BYTES);

  CopyPipe(Session from, Session to, Meter meter) {
    this.from = from;
    this.to = to;
    this.meter = meter;
  }

  void run(Selection rows) {
    LiveTable table = rows.table();
    String columns = table.quoteAll(table.stored());
    boolean ended = false;
    try {
      CopyOut out =
          from.lend((_, connection) ->
              copies(connection).copyOut("copy (" + rows.select(columns) + ") to stdout binary"));
      CopyIn in =
          to.lend((_, connection) ->
              copies(connection)
                  .copyIn("copy " + table.quoted() + " (" + columns + ") from stdin binary"));
      while (out.isActive()) {
        int messages = from.lend((_, _) -> fill(out));
        to.lend((_, _) -> {
          in.writeToCopy(chunk.toByteArray(), 0, chunk.size());
          return true;
        });
        // The last message is not a row.
        meter.add(Math.max(0, out.isActive() ? messages : messages - 1), chunk.size());
      }
      to.lend((_, _) -> in.endCopy());
      ended = true;
    } finally {
      if (!ended) {
        // A connection in the middle of a COPY cannot even roll back.
        from.disconnect();
        to.disconnect();
      }
    }
  }

  private int fill(CopyOut out) throws SQLException {
    chunk.reset();
    int most = meter.step();
    int messages = 0;
    while (chunk.size() < CHUNK_BYTES && messages < most) {
      byte[] message = out.readFromCopy();
      if (message == null) {
        break;
      }
      chunk.writeBytes(message);
      messages++;
    }
    return messages;
  }

  private static CopyManager copies(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }
}
