package io.shardsmith.processor.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.processor.Golden;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However one shop is built, the same bytes are generated. */
class RealBuildsTest {
  private static final Path SHOP = Path.of("src/test/resources/builds/shop");
  private static final String USER_PATH = Artifacts.userPath();

  private static Map<String, String> expected;
  private static String pathWithModelJar;

  @TempDir Path folder;

  @BeforeAll
  static void buildFromSourceAndPackTheModel(@TempDir Path shared) throws IOException {
    expected = new Build(shared.resolve("all")).javac(all(), "-cp", USER_PATH).generated();

    Build model =
        new Build(shared.resolve("model"))
            .javac(Build.filesUnder(SHOP.resolve("model")), "-cp", USER_PATH);
    String jar = shared.resolve("model.jar").toString();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar, "-C", model.classes().toString(), ".");
    pathWithModelJar = USER_PATH + File.pathSeparator + jar;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ShardedShop.java",
        "Shop_OrderTable.java",
        "Shop_CustomerByEmailIndex.java",
        "postgresql.sql",
        "mariadb.sql",
        "h2.sql",
        "model.json",
        "routes.txt"
      })
  void matchesItsGoldenCopy(String file) throws IOException {
    Golden.assertMatches("golden/shop/" + file + ".golden", expected.get(file));
  }

  @Test
  void thePageLoadsNothingAndKeepsUsersTextAsText() {
    assertThat(expected.get("routes.html"))
        .contains("where status &lt;&gt; 'PAID'", "idsOf(List&lt;Long&gt; customerIds)")
        .doesNotContain("<script", "<link", "src=", "url(", "@import");
  }

  @Test
  void entitiesAndAGenericRepositoryFromAJar() throws IOException {
    assertThat(new Build(folder).javac(app(), "-cp", pathWithModelJar).generated())
        .isEqualTo(expected);
  }

  /** Its {@code @SuppressWarnings} is gone by then, and -Werror would stop the build. */
  @Test
  void noWarningAboutARepositoryInAClassFile() throws IOException {
    Path repository =
        Files.writeString(
            folder.resolve("Loud.java"),
            """
            import io.shardsmith.annotations.*;
            @Repository public interface Loud { @ScatterGather @Find shop.model.Customer get(long id); }
            """);
    Path database =
        Files.writeString(
            folder.resolve("Db.java"),
            """
            @io.shardsmith.annotations.ShardedDatabase(entities = shop.model.Customer.class)
            public interface Db extends io.shardsmith.runtime.Database { Loud loud(); }
            """);
    Build library =
        new Build(folder.resolve("library")).javac(List.of(repository), "-cp", pathWithModelJar);
    String path = pathWithModelJar + File.pathSeparator + library.classes();

    assertThat(new Build(folder).javac(List.of(database), "-cp", path).generated())
        .containsKey("Db_Loud.java");
    assertThatThrownBy(() ->
            new Build(folder.resolve("both"))
                .javac(List.of(database, repository), "-cp", pathWithModelJar))
        .hasMessageContaining("[UnneededScatterGather]");
  }

  @Test
  void ecj() throws IOException {
    assertThat(new Build(folder).ecj(all(), "-cp", USER_PATH).generated()).isEqualTo(expected);
  }

  @Test
  void ecjWithEntitiesFromAJar() throws IOException {
    // ecj does not read the names of an abstract method's parameters from a class file.
    List<Path> sources = List.of(SHOP.resolve("app/Shop.java"), SHOP.resolve("model/Store.java"));

    assertThat(new Build(folder).ecj(sources, "-cp", pathWithModelJar).generated())
        .isEqualTo(expected);
  }

  @Test
  void aNamedModule() throws IOException {
    Path descriptor =
        Files.writeString(
            folder.resolve("module-info.java"),
            """
            module shop {
              requires static transitive io.shardsmith.annotations;
              requires transitive io.shardsmith.runtime;
              exports shop.app;
              exports shop.model;
            }
            """);
    List<Path> sources = Stream.concat(Stream.of(descriptor), all().stream()).toList();

    assertThat(new Build(folder).javac(sources, "--module-path", USER_PATH).generated())
        .isEqualTo(expected);
  }

  @Test
  void anotherLocaleEncodingAndOrderOfFiles() throws IOException {
    Locale usual = Locale.getDefault();
    // Its lower-case I has no dot, and its digits are not ASCII.
    Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
    try {
      Build build =
          new Build(folder).javac(all().reversed(), "-cp", USER_PATH, "-encoding", "ISO-8859-1");
      assertThat(build.generated()).isEqualTo(expected);
    } finally {
      Locale.setDefault(usual);
    }
  }

  /** The last build's classes and generated sources are on the paths. */
  @Test
  void aRebuildAfterOneEntityChanges() throws IOException {
    Path customer = SHOP.resolve("model/Customer.java");
    Path before =
        Files.writeString(
            folder.resolve("Customer.java"),
            Files.readString(customer).replace("String name", "String name, int age"));
    List<Path> sources = all().stream().map(file -> file.equals(customer) ? before : file).toList();
    Build build = new Build(folder).javac(sources, "-cp", USER_PATH);
    assertThat(build.generated().get("h2.sql")).contains("`age`");

    build.javac(
        all(),
        "-cp",
        USER_PATH + File.pathSeparator + build.classes(),
        "-Xlint:-processing",
        "-sourcepath",
        build.generatedSources().toString());

    assertThat(build.generated()).isEqualTo(expected);
  }

  private static List<Path> all() throws IOException {
    return Build.filesUnder(SHOP);
  }

  private static List<Path> app() throws IOException {
    return Build.filesUnder(SHOP.resolve("app"));
  }
}
