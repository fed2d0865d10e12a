package io.shardsmith.micronaut;

import io.micronaut.context.BeanContext;
import io.micronaut.context.BeanRegistration;
import io.micronaut.inject.BeanDefinition;
import io.shardsmith.framework.DatabaseProperties;
import io.shardsmith.runtime.Database;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds an application's databases. */
final class DatabaseBeans {
  private DatabaseBeans() {}

  /** Their types, without opening any. */
  static List<Class<? extends Database>> typesIn(BeanContext context) {
    return context.getBeanDefinitions(Database.class).stream()
        .<Class<? extends Database>>map(BeanDefinition::getBeanType)
        .distinct()
        .toList();
  }

  /** By the names that they have in properties. */
  static SortedMap<String, Database> byName(Collection<BeanRegistration<Database>> beans) {
    var databases = new TreeMap<String, Database>();
    beans.forEach(it -> databases.put(DatabaseProperties.nameOf(it.getBeanType()), it.getBean()));
    return databases;
  }
}
