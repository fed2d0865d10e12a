package io.shardsmith.tests.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * Holds the checker's lists of functions and reserved words against a live database. Run it with
 * {@code -Dcatalogue.update} to add what a new server version has.
 */
class CatalogueTest {
  private static final Path RESOURCES =
      Path.of("../processor/src/main/resources/io/shardsmith/processor/check/resolve");

  @OnEachEngine
  void theCheckerKnowsAllThatTheDatabaseHas(Databases databases, Engine engine)
      throws IOException, SQLException {
    Set<String> live;
    try (Connection connection = databases.create().connect()) {
      live = new Catalogue(connection).entries(engine);
    }
    Path resource = RESOURCES.resolve(engine.name().toLowerCase(Locale.ROOT) + ".txt");
    var known = new TreeSet<>(Files.readAllLines(resource));
    if (Boolean.getBoolean("catalogue.update")) {
      known.addAll(live);
      Files.write(resource, known);
    }

    assertThat(live).contains("function lower", "aggregate sum", "reserved order");
    assertThat(live).doesNotContain("aggregate lower", "reserved name");
    assertThat(live).filteredOn(entry -> !known.contains(entry)).isEmpty();
  }
}
