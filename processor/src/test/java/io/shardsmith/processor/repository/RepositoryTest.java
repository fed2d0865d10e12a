package io.shardsmith.processor.repository;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.util.stream.Collectors.joining;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import io.shardsmith.processor.Golden;
import io.shardsmith.processor.Javac;
import io.shardsmith.processor.Refusals;
import io.shardsmith.processor.ShardsmithProcessor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepositoryTest {

  @Test
  void eachMistakeGivesOneErrorAtItsPlace() throws IOException {
    Refusals.assertOneErrorEach("repositories/refusals.txt", Shop::with);
  }

  @Test
  void theGeneratedClassMatchesItsGoldenCopy() throws IOException {
    Compilation compilation = compile(Golden.read("repositories/Orders.txt"));

    assertThat(compilation).succeededWithoutWarnings();
    Golden.assertMatches("repositories/Shop_Orders.txt", generated(compilation));
  }

  @Test
  void aMistakeDoesNotHideThoseOfOtherMethods() {
    assertThat(compile("void a(); @Find Order b(long nope); @Query(\"selec 1\") int c();"))
        .hadErrorCount(3);
  }

  @Test
  void anUnusedParameterIsAWarningThatCanBeSuppressed() {
    String method = "@Query(\"select * from product\") List<Product> all(long tenant);";

    assertThat(compile(method))
        .hadWarningContaining(
            "[UnusedParameter] Orders.all: the SQL does not use the parameter tenant");
    assertThat(compile("@SuppressWarnings(\"UnusedParameter\") " + method))
        .succeededWithoutWarnings();
  }

  @Test
  void anOverrideReplacesWhatItInherits() throws IOException {
    Compilation compilation =
        compile(
            """
            interface Base<E> { @Insert void put(E e); @Delete void drop(E e); @Find List<E> all(); }
            interface Plain { void drop(Order order); }
            @Repository interface Orders extends Base<Order>, Plain {
              @Override @Upsert void put(Order order);
              @Override default List<Order> all() { return List.of(); }
              @Deprecated @Query("delete from line where customer_id = :k and :b is null")
              void clear(long k, byte... b);
            }
            """);

    assertThat(compilation).succeededWithoutWarnings();
    Assertions.assertThat(generated(compilation))
        .contains("Write.UPSERT", "Write.DELETE")
        .doesNotContain("Write.INSERT", " all(");
  }

  @Test
  void everyResultCompilesInEveryContainer() {
    List<String> rows =
        List.of(
            "Status:status",
            "Character:note",
            "byte[]:id::bytea",
            "Id:id",
            "Year:1",
            "Order:*",
            "View:id, status",
            "Pair<Id, Status>:id as first, status as second");
    var code =
        new StringBuilder(
            """
            record Id(long value) {}
            record View(Id id, Status status) {}
            record Pair<A, B>(A first, B second) {}
            default void use(ShardedShop notYetGenerated) {}
            """);
    for (String container :
        List.of(
            "%s",
            "Optional<%s>",
            "List<? extends %s>",
            "Set<%s>",
            "java.util.stream.Stream<%s>",
            "Partial<%s>",
            "Partial<Optional<%s>>",
            "Partial<Set<%s>>")) {
      for (String row : rows) {
        String[] typeAndColumns = row.split(":", 2);
        code.append(
            "@Query(\"select %s from orders where customer_id in (:k) order by total\") %s m$%d(List<Id> k);\n"
                .formatted(
                    typeAndColumns[1], container.formatted(typeAndColumns[0]), code.length()));
      }
    }

    assertThat(compile(code.toString())).succeededWithoutWarnings();
  }

  @Test
  void jooqParametersAreRefusedWhereTheyWouldNotBeExact() {
    JavaFileObject integration =
        Javac.source("io.shardsmith.jooq.EntityTable", "class EntityTable {}");
    String members =
        """
        @ScatterGather @Query("select count(*) from orders group by status")
        List<Long> grouped(org.jooq.SortField<?> order);
        @Query("select distinct status from orders where customer_id in (:k)")
        List<Status> distinct(List<Long> k, List<org.jooq.OrderField<?>> order);
        @Cached(ttl = 1) @Find List<Order> cached(long customerId, org.jooq.Condition filter);
        @Query("delete from line where customer_id = :k") int remove(long k, org.jooq.Condition filter);
        """;

    Compilation compilation = Javac.compile(List.of(source(members), integration));

    assertThat(compilation).hadErrorCount(4);
    assertThat(compilation).hadErrorContaining("[CannotMerge] Orders.grouped");
    assertThat(compilation).hadErrorContaining("[CannotMerge] Orders.distinct");
    assertThat(compilation).hadErrorContaining("jOOQ condition or sort cannot be cached");
    assertThat(compilation).hadErrorContaining("[UnsupportedSql] Orders.remove");
  }

  @Test
  void findWorksOnNamesThatLookLikeKeywords() {
    String components =
        Stream.of(
                "order group user end filter over against nowait date time timestamp interval",
                "array position value values key limit rows escape any some of window at")
            .flatMap(words -> Stream.of(words.split(" ")))
            .map(word -> "long " + word)
            .collect(joining(", "));
    String code =
        """
        @Table record Filter(@Id @ShardKey long id, %1$s) {}
        @Repository interface Filters { @Find Filter get(long id, %1$s); }
        @ShardedDatabase(entities = Filter.class) interface Words extends Database { Filters filters(); }
        """
            .formatted(components);

    assertThat(Javac.compile(List.of(Javac.source("words.Words", code))))
        .succeededWithoutWarnings();
  }

  @Test
  void aClassFileWithoutParameterNamesIsNamedAsTheCause(@TempDir Path library) throws IOException {
    String base =
        "public interface Base<E> { @Insert void add(E entity); @Find List<E> of(long customerId); }";
    Compilation withoutNames =
        Compiler.javac().withOptions("-proc:none").compile(Javac.source("library.Base", base));
    Files.createDirectory(library.resolve("library"));
    try (var classFile = withoutNames.generatedFiles().getFirst().openInputStream()) {
      Files.copy(classFile, library.resolve("library/Base.class"));
    }
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + library;

    Compilation compilation =
        Compiler.javac()
            .withProcessors(new ShardsmithProcessor())
            .withOptions("-classpath", classPath)
            .compile(source("@Repository interface Orders extends library.Base<Order> {}"));

    assertThat(compilation).hadErrorCount(1);
    assertThat(compilation)
        .hadErrorContaining("[UnknownParameter] Orders.of: the class file of Base");
    assertThat(compilation).hadErrorContaining("compile Base with -parameters");
  }

  @Test
  void theLargestRepositoryFitsItsClassFiles() {
    String wide = "id = :k" + " or id = :k".repeat(998);
    String members =
        methods(997)
            + "@Query(\"select * from orders where customer_id = 1%s\") List<Order> lists(List<Long> l);"
                .formatted(" and id in (:l)".repeat(50))
            + "@Query(\"select * from orders where customer_id = :k and (%s)\") List<Order> wide(long k);"
                .formatted(wide)
            + "@Query(\"select '%s' from product\") List<String> text();"
                .formatted("é".repeat(30_000));

    assertThat(compile(members)).succeededWithoutWarnings();
  }

  @Test
  void whatWouldNotFitIsRefused() {
    String wide = "select * from product where id in (:k" + ", :k".repeat(1000) + ")";
    String lists = "select * from product where true" + " and id in (:l)".repeat(51);

    Compilation compilation =
        compile(
            methods(1001)
                + "@Query(\""
                + lists
                + "\") Product lists(List<Long> l);"
                + "@Query(\""
                + wide
                + "\") Product wide(long k);");

    assertThat(compilation).hadErrorCount(3);
    assertThat(compilation).hadErrorContaining("at most 1000 abstract methods");
    assertThat(compilation).hadErrorContaining("at most 1000 values and 50 collections");
  }

  private static String methods(int count) {
    return IntStream.range(0, count)
        .mapToObj("@Find List<Order> m%d(long customerId, Status status, Set<Long> id);"::formatted)
        .collect(joining("\n"));
  }

  private static Compilation compile(String code) {
    return Javac.compile(List.of(source(code)));
  }

  private static JavaFileObject source(String code) {
    return Javac.source("shop.Shop", Shop.with(code));
  }

  private static String generated(Compilation compilation) throws IOException {
    return Javac.generated(compilation).get("shop/Shop_Orders.java");
  }
}
