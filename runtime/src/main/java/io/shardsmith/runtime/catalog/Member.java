package io.shardsmith.runtime.catalog;

import java.util.UUID;

/**
 * A node, as the cluster's map lists it.
 *
 * @param address its URL, without credentials or options
 * @param catalog whether it orders schema changes and replicated writes
 */
public record Member(int number, UUID instance, String address, boolean catalog) {
  public String name() {
    return "node-" + number;
  }
}
