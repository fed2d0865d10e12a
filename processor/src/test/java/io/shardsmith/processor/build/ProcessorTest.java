package io.shardsmith.processor.build;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static io.shardsmith.processor.Javac.compile;
import static io.shardsmith.processor.Javac.source;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import io.shardsmith.processor.Javac;
import io.shardsmith.processor.ShardsmithProcessor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The processor among other processors, other databases and awkward names. */
class ProcessorTest {
  private static final Map<String, String> PARTS =
      Map.of(
          "Key", "public record Key(long value) {}",
          "Item", "@Table public record Item(@ShardKey Key id) {}",
          "Sql", "public interface Sql { String GET = \"select * from item where id = :id\"; }",
          "Base", "public interface Base { @Insert void add(Item item); }",
          "Items",
              "@Repository public interface Items extends Base { @Query(Sql.GET) Item get(Key id); }",
          "Root", "public interface Root extends Database { Items items(); }",
          "Shop", "@ShardedDatabase(entities = Item.class) public interface Shop extends Root {}");

  @ParameterizedTest
  @ValueSource(strings = {"Key", "Item", "Sql", "Base", "Items", "Root", "Shop"})
  void waitsForATypeFromALaterRound(String late) throws IOException {
    Compilation compilation = compile(partsWithout(late), new Generator(late));

    assertThat(compilation).succeededWithoutWarnings();
    assertThat(Javac.generated(compilation).get("a/Shop_Items.java")).contains("add(", "get(");
  }

  @Test
  void namesATypeThatNeverComes() {
    assertThat(compile(partsWithout("Key")))
        .hadErrorContaining("[InvalidDatabase] Shop: cannot resolve Key");
  }

  @Test
  void twoDatabasesShareAPackageAnEntityAndARepository() {
    List<JavaFileObject> sources = new ArrayList<>(partsWithout(""));
    sources.add(
        source(
            "a.Archive",
            "@ShardedDatabase(entities = Item.class) interface Archive extends Root {}"));

    Compilation compilation = compile(sources);

    assertThat(compilation).succeededWithoutWarnings();
    assertThat(compilation).generatedSourceFile("a.ShardedArchive");
    assertThat(compilation).generatedSourceFile("a.ShardedShop");
  }

  @Test
  void usersNamesMayBeThoseOfGeneratedCode() {
    String model =
        """
        class Outer {
          enum SqlType { A }
          record URL(String value) {}
          @Table("t1") record Row(@ShardKey long row, SqlType entity, @Nullable URL url, int table) {}
          @Table("t2") record Group(@ShardKey long group, @GlobalIndex int index, Year conversions) {}
          @Table("t3") record Entity(@ShardKey long größe) {}
          @Table("t4") record Maintainer(@ShardKey long id, @GlobalIndex String name) {}
          @Table("t5") record Object(@ShardKey long id) {}
          @Table("t6") @Deprecated record Model(@ShardKey long id) {}
          static class Other { @Table("t7") record Row(@ShardKey long id) {} }
          @Repository interface RowTable { @Find Row get(long row); }

          @SuppressWarnings("deprecation")
          @ShardedDatabase(entities = {Row.class, Group.class, Entity.class, Maintainer.class,
              Object.class, Model.class, Other.Row.class})
          interface Shop extends Database {
            RowTable config();
            RowTable MODEL();
            RowTable open();
            @Override void close();
            default int answer() { return 42; }
          }
        }
        """;

    assertThat(compile(List.of(source("a.Outer", model)))).succeededWithoutWarnings();
  }

  @Test
  void aWarningCanBeSuppressedByItsTag() {
    String model =
        """
        @Table record Item(@ShardKey long id) {}
        @ShardedDatabase(entities = Item.class) interface Shop extends Database { Items items(); }
        @Repository interface Items {
          @SuppressWarnings("UnneededScatterGather") @ScatterGather @Find Item quiet(long id);
          @SuppressWarnings("PoorShardKey") @ScatterGather @Find Item loud(long id);
        }
        """;

    Compilation compilation = compile(List.of(source("a.Shop", model)));

    assertThat(compilation).hadWarningCount(1);
    assertThat(compilation).hadWarningContaining("[UnneededScatterGather] Items.loud");
  }

  @Test
  void refusesWhatNoDatabaseCouldCreate() {
    Compilation compilation =
        compile(
            List.of(
                wide("a", 251, _ -> ""),
                wide("b", 65, _ -> "@LocalIndex"),
                wide("c", 33, _ -> "@Id"),
                wide("d", 250, i -> i < 32 ? "@Id" : i < 32 + 63 ? "@LocalIndex" : "")));

    assertThat(compilation).hadErrorCount(3);
    assertThat(compilation).hadErrorContaining("251 columns, and the limit is 250");
    assertThat(compilation).hadErrorContaining("65 keys and indexes, and the limit is 64");
    assertThat(compilation)
        .hadErrorContaining("33 columns in the primary key, and the limit is 32");
  }

  /** Gradle recompiles everything unless each file of an isolating processor has one origin. */
  @Test
  void isIsolatingAsItTellsGradle() throws IOException {
    List<String> origins = new ArrayList<>();
    Compilation compilation =
        compileWithFiler(
            arguments -> origins.add(Arrays.toString((Element[]) arguments[arguments.length - 1])));

    assertThat(origins).hasSize(Javac.generated(compilation).size()).containsOnly("[a.Shop]");
    assertThat(
            ShardsmithProcessor.class.getResourceAsStream(
                "/META-INF/gradle/incremental.annotation.processors"))
        .hasContent(ShardsmithProcessor.class.getName() + ",isolating");
  }

  @Test
  void aFaultOfItsOwnIsAnErrorAndNoCrash() {
    Compilation compilation =
        compileWithFiler(_ -> {
          throw new IllegalStateException("broken");
        });

    assertThat(compilation).hadErrorContaining("[InvalidDatabase] Shop: Shardsmith failed");
  }

  /**
   * Compiles with a filer that first shows the arguments of each call, as Gradle's wrapper does.
   */
  private static Compilation compileWithFiler(Consumer<Object[]> listener) {
    var processor = new ShardsmithProcessor();
    Processor watched =
        proxy(
            Processor.class,
            (_, method, arguments) -> {
              if (method.getName().equals("init")) {
                arguments[0] = withFiler((ProcessingEnvironment) arguments[0], listener);
              }
              return method.invoke(processor, arguments);
            });
    return Compiler.javac().withProcessors(watched).compile(partsWithout(""));
  }

  private static ProcessingEnvironment withFiler(
      ProcessingEnvironment real, Consumer<Object[]> listener) {
    Filer filer =
        proxy(
            Filer.class,
            (_, method, arguments) -> {
              listener.accept(arguments);
              return method.invoke(real.getFiler(), arguments);
            });
    return proxy(
        ProcessingEnvironment.class,
        (_, method, arguments) ->
            method.getName().equals("getFiler") ? filer : method.invoke(real, arguments));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            ProcessorTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static JavaFileObject wide(String packageName, int columns, IntFunction<String> marks) {
    String others =
        IntStream.range(1, columns)
            .mapToObj(i -> ", " + marks.apply(i) + " int c" + i)
            .collect(joining());
    return source(
        packageName + ".Shop",
        "@Table record Wide(@ShardKey int id"
            + others
            + ") {}"
            + " @ShardedDatabase(entities = Wide.class) interface Shop extends Database {}");
  }

  private static List<JavaFileObject> partsWithout(String name) {
    return new TreeMap<>(PARTS)
        .entrySet().stream()
            .filter(part -> !part.getKey().equals(name))
            .map(part -> source("a." + part.getKey(), part.getValue()))
            .toList();
  }

  /** Writes one of the parts in the first round. */
  private static final class Generator extends AbstractProcessor {
    private final String name;
    private boolean written;

    Generator(String name) {
      this.name = name;
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
      return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!written) {
        written = true;
        try (Writer out = processingEnv.getFiler().createSourceFile("a." + name).openWriter()) {
          out.write("package a; " + Javac.IMPORTS + PARTS.get(name));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
