package io.shardsmith.tests;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;

/** One client's connection through a {@link Proxy}. */
final class ProxyLink {
  private static final int CHUNK = 64 * 1024;
  private static final int QUIET_MILLIS = 100;

  private final Proxy proxy;
  private final Socket client;
  private final Socket upstream = new Socket();
  private final Server server;
  private final WireReader reader;
  private ByteBuffer unread = ByteBuffer.allocate(CHUNK);
  private volatile boolean droppingReplies;

  ProxyLink(Proxy proxy, Socket client, Server server) {
    this.proxy = proxy;
    this.client = client;
    this.server = server;
    this.reader = server.newWireReader();
  }

  /** Forwards both ways until either side ends. */
  void run() {
    try {
      upstream.connect(server.address());
      upstream.setTcpNoDelay(true);
      client.setTcpNoDelay(true);
      forwardRequests(
          Thread.ofPlatform().daemon().name(Proxy.THREAD_NAME).start(this::forwardReplies));
    } catch (IOException | InterruptedException _) {
      // One side has gone, and the other follows.
    } finally {
      close();
    }
  }

  void close() {
    try (client;
        upstream) {
      droppingReplies = true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void forwardRequests(Thread replies) throws IOException, InterruptedException {
    InputStream in = client.getInputStream();
    byte[] chunk = new byte[CHUNK];
    for (int size = in.read(chunk); size >= 0; size = in.read(chunk)) {
      Trap trap = proxy.admit(statementsIn(chunk, size)).orElse(null);
      if (trap != null) {
        switch (trap.action()) {
          case HOLD -> trap.awaitRelease();
          case CUT_BEFORE -> {
            return;
          }
          case CUT_AFTER -> {
            droppingReplies = true;
            upstream.getOutputStream().write(chunk, 0, size);
            replies.join();
            return;
          }
        }
      }
      upstream.getOutputStream().write(chunk, 0, size);
    }
  }

  private void forwardReplies() {
    try {
      InputStream in = upstream.getInputStream();
      byte[] chunk = new byte[CHUNK];
      for (int size = in.read(chunk); size >= 0; size = in.read(chunk)) {
        synchronized (this) {
          reader.reply(ByteBuffer.wrap(chunk, 0, size));
        }
        if (droppingReplies) {
          // Once the server has answered and gone quiet, it has run all that it was sent.
          upstream.setSoTimeout(QUIET_MILLIS);
        } else {
          client.getOutputStream().write(chunk, 0, size);
        }
      }
    } catch (IOException _) {
      // One side has gone, and the other follows.
    } finally {
      close();
    }
  }

  private synchronized List<String> statementsIn(byte[] chunk, int size) {
    if (unread.remaining() < size) {
      unread = ByteBuffer.allocate(2 * unread.capacity()).put(unread.flip());
    }
    List<String> statements = reader.request(unread.put(chunk, 0, size).flip());
    unread.compact();
    return statements;
  }
}
