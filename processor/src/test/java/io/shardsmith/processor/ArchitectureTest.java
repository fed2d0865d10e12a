package io.shardsmith.processor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data flows one way through the processor, and each library is known to one stage. */
class ArchitectureTest {
  private static final String ROOT = "io.shardsmith.processor";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  @ParameterizedTest
  @CsvSource({
    "model, sql check plan read write",
    "sql, check plan read write",
    "check, plan read write",
    "plan, read write",
    "read, sql write",
    "write, sql check read"
  })
  void aStageDoesNotKnowLaterOnes(String stage, String forbidden) {
    noClasses()
        .that()
        .resideInAPackage(stage(stage))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            Stream.of(forbidden.split(" ")).map(ArchitectureTest::stage).toArray(String[]::new))
        .check(CLASSES);
  }

  @ParameterizedTest
  @CsvSource({
    "net.sf.jsqlparser.., sql",
    "com.palantir.javapoet.., write",
    "org.jooq.., write",
    "com.google.gson.., write"
  })
  void aLibraryIsKnownToOneStage(String library, String stage) {
    noClasses()
        .that()
        .resideOutsideOfPackage(stage(stage))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }

  @Test
  void theMiddleStagesDoNotKnowTheCompiler() {
    noClasses()
        .that()
        .resideInAnyPackage(stage("model"), stage("sql"), stage("check"), stage("plan"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javax.lang.model..", "javax.annotation.processing..")
        .check(CLASSES);
  }

  @Test
  void writersReportNoErrors() {
    noClasses()
        .that()
        .resideInAPackage(stage("write"))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Finding|Messager)")
        .check(CLASSES);
  }

  /** A compiler's own API would shut out ecj, and Gradle's incremental processing. */
  @Test
  void nothingKnowsTheRuntimeOrOneCompiler() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.shardsmith.runtime..", "com.sun..", "org.eclipse..")
        .check(CLASSES);
  }

  private static String stage(String name) {
    return ROOT + "." + name + "..";
  }
}
