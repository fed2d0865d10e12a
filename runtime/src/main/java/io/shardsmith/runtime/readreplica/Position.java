package io.shardsmith.runtime.readreplica;

import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How far a replica has come.
 *
 * @param instance the identity of the node that it copies
 * @param replicated the number of the last replicated write that it has
 * @param heartbeat this client's latest, or null if none has reached it
 */
record Position(UUID instance, long epoch, long replicated, @Nullable Heartbeat heartbeat) {
  static Position read(Session replica, UUID client) {
    return replica
        .list(
            BoundSql.system(
                "select instance_id, epoch, applied, sent_nanos, sent_millis from shardsmith_node"
                    + " cross join shardsmith_replica"
                    + " left join shardsmith_heartbeat on client_id = ?",
                client),
            row ->
                new Position(
                    row.getUuid(1),
                    row.getLong(2),
                    row.getLong(3),
                    row.getLongOrNull(4) == null
                        ? null
                        : new Heartbeat(row.getLong(4), row.getLong(5))))
        .stream()
        .findFirst()
        .orElseThrow(
            () -> new NodeUnavailableException("it has no identity", replica.node(), null));
  }

  /** Whether it owns exactly what a statement for {@code owner} was routed by. */
  boolean standsFor(Owner owner) {
    return instance.equals(owner.node().instance()) && epoch == owner.epoch();
  }
}
