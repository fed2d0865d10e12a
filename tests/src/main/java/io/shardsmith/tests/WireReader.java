package io.shardsmith.tests;

import java.nio.ByteBuffer;
import java.util.List;

/** Follows one connection's traffic far enough to tell which statements the client runs. */
interface WireReader {
  /**
   * Takes the whole messages from the front of what the client has sent, and returns the statements
   * that they run. What it leaves is offered again with the bytes that follow.
   */
  List<String> request(ByteBuffer unread);

  /** Sees bytes that the server sends, before the client does. */
  default void reply(ByteBuffer bytes) {}
}
