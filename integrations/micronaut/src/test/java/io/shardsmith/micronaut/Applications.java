package io.shardsmith.micronaut;

import io.micronaut.context.ApplicationContext;
import io.shardsmith.tests.Databases;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts an application that has a {@link Bank} of two nodes and an {@link AuditLog} of one. */
final class Applications {
  private Applications() {}

  static ApplicationContext start(
      Databases databases, Map<String, Object> more, String... environments) {
    var properties = new HashMap<String, Object>();
    properties.put("shardsmith.urls", String.join(",", databases.createUrls(2)));
    properties.put("shardsmith.databases.audit-log.urls", List.of(databases.createUrls(1)));
    properties.put("shardsmith.create-schema", true);
    properties.putAll(more);
    ApplicationContext context =
        ApplicationContext.builder(properties, environments).deduceEnvironment(false).build();
    return databases.closeLater(context).start();
  }
}
