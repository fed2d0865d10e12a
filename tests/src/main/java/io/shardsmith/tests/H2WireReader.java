package io.shardsmith.tests;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static org.h2.engine.SessionRemote.CHANGE_ID;
import static org.h2.engine.SessionRemote.COMMAND_CLOSE;
import static org.h2.engine.SessionRemote.COMMAND_EXECUTE_BATCH_UPDATE;
import static org.h2.engine.SessionRemote.COMMAND_EXECUTE_QUERY;
import static org.h2.engine.SessionRemote.COMMAND_EXECUTE_UPDATE;
import static org.h2.engine.SessionRemote.RESULT_CLOSE;
import static org.h2.engine.SessionRemote.RESULT_RESET;
import static org.h2.engine.SessionRemote.SESSION_PREPARE;
import static org.h2.engine.SessionRemote.SESSION_PREPARE_READ_PARAMS2;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads H2's protocol. Its messages have no length, but a client waits for the reply to each
 * request, so the next one starts after the server has spoken.
 */
final class H2WireReader implements WireReader {
  private final Map<Integer, String> prepared = new HashMap<>();
  private boolean atRequest;

  @Override
  public List<String> request(ByteBuffer unread) {
    List<String> statements = new ArrayList<>();
    try {
      while (atRequest) {
        atRequest = !read(unread.mark(), statements);
      }
      unread.position(unread.limit());
    } catch (BufferUnderflowException _) {
      unread.reset();
    }
    return statements;
  }

  /** Reads the start of a message, and returns whether the server replies to it. */
  private boolean read(ByteBuffer message, List<String> statements) {
    switch (message.getInt()) {
      case COMMAND_CLOSE, RESULT_CLOSE, RESULT_RESET -> {
        message.getInt();
        return false;
      }
      case CHANGE_ID -> {
        message.getLong();
        return false;
      }
      case SESSION_PREPARE, SESSION_PREPARE_READ_PARAMS2 -> {
        int id = message.getInt();
        byte[] text = new byte[2 * message.getInt()];
        message.get(text);
        prepared.put(id, new String(text, UTF_16BE));
      }
      case COMMAND_EXECUTE_QUERY, COMMAND_EXECUTE_UPDATE, COMMAND_EXECUTE_BATCH_UPDATE ->
          statements.add(prepared.getOrDefault(message.getInt(), "?"));
      default -> {}
    }
    return true;
  }

  @Override
  public void reply(ByteBuffer bytes) {
    atRequest = true;
  }
}
