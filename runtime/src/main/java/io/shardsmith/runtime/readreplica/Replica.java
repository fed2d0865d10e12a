package io.shardsmith.runtime.readreplica;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Pulse;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One read replica, and what this client last heard from it. */
final class Replica implements AutoCloseable {
  private final String name;
  private final UUID client;
  private final Supplier<Endpoint> connect;
  private @Nullable Pulse pulse;
  private volatile @Nullable Endpoint endpoint;
  private volatile @Nullable Position position;
  private volatile boolean up;
  private volatile boolean closed;

  Replica(String name, UUID client, Supplier<Endpoint> connect) {
    this.name = name;
    this.client = client;
    this.connect = connect;
  }

  String name() {
    return name;
  }

  /** False until it has first answered. */
  boolean copies(Node node) {
    Position last = position;
    return last != null && last.instance().equals(node.instance());
  }

  /** Nothing while it is down. */
  Optional<Position> position() {
    return up ? Optional.ofNullable(position) : Optional.empty();
  }

  /** Asks how far it has come. If it stays silent, the reads that wait for it are cut off. */
  void poll() {
    boolean answered = false;
    try {
      if (pulse == null) {
        pulse = new Pulse(open(), session -> position = Position.read(session, client));
      }
      answered = pulse.beat();
    } finally {
      up = answered;
    }
  }

  /**
   * Runs a statement between two looks at the replica's own state, all on one connection.
   *
   * @throws ReplicaFailedException if the replica fails, or does not fit before or after
   */
  <R extends @Nullable Object> R read(
      Owner owner, Predicate<Position> fits, Watch watch, Function<Session, R> statement) {
    try (Session session = requireNonNull(endpoint).borrow(watch)) {
      if (!fits.test(Position.read(session, client))) {
        throw new ReplicaFailedException();
      }
      R result = statement.apply(session);
      if (!Position.read(session, client).standsFor(owner)) {
        throw new ReplicaFailedException();
      }
      return result;
    } catch (DatabaseException | DeadlineExceededException _) {
      // An error that is the statement's own, or the call's deadline, comes again on the primary.
      throw new ReplicaFailedException();
    }
  }

  @Override
  public void close() {
    closed = true;
    Endpoint open = endpoint;
    if (open != null) {
      open.close();
    }
  }

  private Endpoint open() {
    Endpoint opened = connect.get();
    endpoint = opened;
    if (closed) {
      opened.close();
    }
    return opened;
  }
}
