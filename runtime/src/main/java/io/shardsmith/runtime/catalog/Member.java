package io.shardsmith.runtime.catalog;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A node, as the cluster's map lists it.
 *
 * @param number never given to another node
 * @param address its URL, without credentials or options
 * @param directAddress an address that passes no pooler, for moves
 * @param catalog whether it orders schema changes and replicated writes
 * @param awaited whether clients that cannot reach it must {@linkplain Members#object say so}
 * @param leastEpoch an epoch that it has reached, so that a lower one means an older copy
 */
public record Member(
    int number,
    UUID instance,
    String address,
    @Nullable String directAddress,
    boolean catalog,
    State state,
    boolean awaited,
    long leastEpoch) {

  /** The states, in their order. */
  public enum State {
    /** Clients connect to it, but do not use it. The log of replicated writes is kept for it. */
    JOINING,
    ACTIVE,
    REMOVED
  }

  /** An active member. */
  public static Member of(int number, UUID instance, String address, boolean catalog) {
    return new Member(number, instance, address, null, catalog, State.ACTIVE, false, 0);
  }

  public String name() {
    return "node-" + number;
  }

  public boolean isActive() {
    return state == State.ACTIVE;
  }

  public Member withAddresses(String address, @Nullable String directAddress) {
    return new Member(
        number, instance, address, directAddress, catalog, state, awaited, leastEpoch);
  }

  public Member withCatalog(boolean catalog) {
    return new Member(
        number, instance, address, directAddress, catalog, state, awaited, leastEpoch);
  }

  public Member withState(State state) {
    return new Member(
        number, instance, address, directAddress, catalog, state, awaited, leastEpoch);
  }

  public Member withAwaited(boolean awaited) {
    return new Member(
        number, instance, address, directAddress, catalog, state, awaited, leastEpoch);
  }

  public Member withLeastEpoch(long leastEpoch) {
    return new Member(
        number, instance, address, directAddress, catalog, state, awaited, leastEpoch);
  }
}
