package io.shardsmith.runtime;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "io.shardsmith.runtime.";

  /** Each may use only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "value",
          "placement",
          "vendor",
          "jdbc",
          "catalog",
          "cluster",
          "transaction",
          "readreplica",
          "id",
          "replication",
          "index",
          "outbox",
          "eventual",
          "route",
          "load",
          "gather",
          "merge",
          "engine");

  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.shardsmith.runtime");

  @Test
  void eachLayerKnowsOnlyThoseBelowIt() {
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(ROOT + LAYERS.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(i + 1, LAYERS.size())))
          .check(RUNTIME);
    }
  }

  @Test
  void thePublicApiAndTheDescriptorsKnowNoInternals() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "io.shardsmith.runtime", ROOT + "spi.schema", ROOT + "spi.query", ROOT + "spi.merge")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(LAYERS))
        .check(RUNTIME);
  }

  @Test
  void placementDoesNoIo() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(List.of("value", "placement")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql", "javax.sql", "java.net")
        .check(RUNTIME);
  }

  @Test
  void nothingUsesReflection() {
    noClasses().should().dependOnClassesThat().resideInAPackage("java.lang.reflect").check(RUNTIME);
  }

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> ROOT + layer).toArray(String[]::new);
  }
}
