package io.shardsmith.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Messages, sagas and eventual indexes, as the compiler sees them. */
class OutboxTest {
  private static final String IMPORTS = "import io.shardsmith.messaging.*; ";
  private static final String ENTITY =
      "@Table record A(@Id @ShardKey long id, @GlobalIndex(eventual = true, covers = \"name\") String city, String name, int age) {}\n";

  @Test
  void eachMistakeGivesOneErrorAtItsPlace() throws IOException {
    Refusals.assertOneErrorEach("outbox/refusals.txt", OutboxTest::complete);
  }

  @Test
  void generatedCodeAndTheReportSayWhatIsEventual() throws IOException {
    var compilation =
        Javac.compile(
            List.of(
                Javac.source(
                    "app.Shop",
                    IMPORTS
                        + ENTITY
                        + """
                        @Saga({
                          @Step(on = A.class, key = "from", run = "take", undo = "giveBack"),
                          @Step(on = A.class, key = "to", run = "give")
                        })
                        record Gift(long from, long to, @Nullable Year year) {
                          void take(Shop shop) throws Exception {}
                          void giveBack(Database shop) {}
                          void give(Shop shop) {}
                        }

                        @Repository
                        interface People {
                          @Eventual @Query("select name from a where city = :city")
                          List<String> names(String city);

                          @Eventual @Query("select name from a where city = :city and age > 17")
                          List<String> adults(String city);

                          @Update void save(A a);
                        }

                        @ShardedDatabase(entities = A.class)
                        interface Shop extends Database {
                          People people();
                          Sagas<Gift> messaging();
                        }
                        """)));

    assertThat(compilation).succeededWithoutWarnings();
    Map<String, String> files = Javac.generated(compilation);
    for (String name :
        List.of(
            "app/Shop_GiftSaga.java",
            "app/Shop_People.java",
            "META-INF/shardsmith/app.Shop/routes.txt")) {
      Golden.assertMatches(
          "outbox/" + Path.of(name).getFileName() + ".golden", requireNonNull(files.get(name)));
    }
  }

  private static String complete(String code) {
    boolean method = code.contains("@Query");
    String accessor =
        method
            ? "R r();"
            : code.contains("record S")
                ? "Sagas<S> s();"
                : code.contains("record M") ? "Messages<M> m();" : "";
    return IMPORTS
        + ENTITY
        + (method ? "@Repository interface R {\n" + code + "}\n" : code)
        + "@ShardedDatabase(entities = {A.class%s}) interface Shop extends Database { %s }"
            .formatted(code.contains("record B") ? ", B.class" : "", accessor);
  }
}
