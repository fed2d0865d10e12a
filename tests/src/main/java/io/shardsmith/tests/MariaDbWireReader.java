package io.shardsmith.tests;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads MariaDB's protocol: packets of a 3-byte length and a number, which is 0 for a command. */
final class MariaDbWireReader implements WireReader {
  private static final int HEADER = 4;
  private static final byte QUERY = 0x03;
  private static final byte PREPARE = 0x16;
  private static final byte EXECUTE = 0x17;
  private static final byte BULK_EXECUTE = (byte) 0xfa;

  /** The header of the reply to a prepare: 12 bytes long, and number 1. */
  private static final int PREPARED = 0x0100000c;

  /** The id by which a client runs a statement without waiting for its real id. */
  private static final int LAST_PREPARED = -1;

  private final Map<Integer, String> prepared = new HashMap<>();
  private boolean awaitingId;

  @Override
  public List<String> request(ByteBuffer unread) {
    List<String> statements = new ArrayList<>();
    unread.order(LITTLE_ENDIAN);
    while (unread.remaining() >= HEADER) {
      int header = unread.getInt(unread.position());
      int size = header & 0xffffff;
      if (HEADER + size > unread.remaining()) {
        break;
      }
      ByteBuffer body = unread.slice(unread.position() + HEADER, size).order(LITTLE_ENDIAN);
      unread.position(unread.position() + HEADER + size);
      if (header == size) {
        read(body, statements);
      }
    }
    return statements;
  }

  private void read(ByteBuffer command, List<String> statements) {
    switch (command.get()) {
      case QUERY -> statements.add(UTF_8.decode(command).toString());
      case PREPARE -> {
        prepared.put(LAST_PREPARED, UTF_8.decode(command).toString());
        awaitingId = true;
      }
      case EXECUTE, BULK_EXECUTE -> statements.add(prepared.getOrDefault(command.getInt(), "?"));
      default -> {}
    }
  }

  @Override
  public void reply(ByteBuffer bytes) {
    if (awaitingId && bytes.remaining() > 8 && bytes.order(LITTLE_ENDIAN).getInt(0) == PREPARED) {
      prepared.put(bytes.getInt(HEADER + 1), prepared.getOrDefault(LAST_PREPARED, "?"));
      awaitingId = false;
    }
  }
}
