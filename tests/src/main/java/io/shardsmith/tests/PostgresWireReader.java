package io.shardsmith.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads PostgreSQL's protocol: a start-up packet, then messages of a type byte and a length. */
final class PostgresWireReader implements WireReader {
  private final Map<String, String> prepared = new HashMap<>();
  private boolean started;

  @Override
  public List<String> request(ByteBuffer unread) {
    List<String> statements = new ArrayList<>();
    while (unread.remaining() >= 5) {
      int size =
          started ? 1 + unread.getInt(unread.position() + 1) : unread.getInt(unread.position());
      if (size > unread.remaining()) {
        break;
      }
      ByteBuffer message = unread.slice(unread.position(), size);
      unread.position(unread.position() + size);
      if (started) {
        read(message.get(), message.position(5), statements);
      }
      started = true;
    }
    // The driver's test of a connection is an empty statement.
    statements.removeIf(String::isEmpty);
    return statements;
  }

  private void read(byte type, ByteBuffer body, List<String> statements) {
    switch (type) {
      case 'Q' -> statements.add(text(body));
      case 'P' -> prepared.put(text(body), text(body));
      case 'B' -> {
        var _ = text(body); // the portal
        statements.add(prepared.getOrDefault(text(body), "?"));
      }
      default -> {}
    }
  }

  private static String text(ByteBuffer body) {
    int start = body.position();
    int length = 0;
    while (body.get() != 0) {
      length++;
    }
    return UTF_8.decode(body.slice(start, length)).toString();
  }
}
