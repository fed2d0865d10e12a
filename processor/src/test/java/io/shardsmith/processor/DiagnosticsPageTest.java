package io.shardsmith.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.processor.model.Tag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compiles the examples of docs/diagnostics.md, which has a section for each tag. */
class DiagnosticsPageTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
  private static final Pattern RECORD = Pattern.compile("record (\\w+)");

  @ParameterizedTest
  @EnumSource
  void hasAnExampleAndItsFix(Tag tag) throws IOException {
    String page = Files.readString(Path.of("../docs/diagnostics.md")).replace("\r\n", "\n");
    List<String> sections = List.of(page.split("\n## ", -1));
    String model = examples(sections.getFirst()).getFirst();
    List<String> examples =
        sections.stream()
            .filter(section -> section.startsWith(tag.label() + "\n"))
            .flatMap(section -> examples(section).stream())
            .toList();
    assertThat(examples).as("an example and a fix for %s", tag.label()).hasSize(2);

    String kind = examples.getFirst().startsWith("// Warns") ? "WARNING" : "ERROR";
    assertThat(messages(model, examples.getFirst()))
        .singleElement()
        .asString()
        .startsWith(kind + " [" + tag.label() + "] ")
        .contains("help: ");
    assertThat(messages(model, examples.getLast())).isEmpty();
  }

  private static List<String> examples(String section) {
    return JAVA_BLOCK.matcher(section).results().map(block -> block.group(1)).toList();
  }

  /** An example is either some entities, or some methods over the page's model. */
  private static List<String> messages(String model, String example) {
    boolean methods = !RECORD.matcher(example).find();
    String source =
        methods ? model + "@Repository interface Orders {\n" + example + "}\n" : example;
    if (!source.contains("@ShardedDatabase")) {
      source +=
          "@ShardedDatabase(entities = {%s}) interface Shop extends Database { %s }"
              .formatted(
                  RECORD
                      .matcher(source)
                      .results()
                      .map(name -> name.group(1) + ".class")
                      .collect(joining(", ")),
                  methods ? "Orders orders();" : "");
    }
    return Javac.compile(List.of(Javac.source("example.Shop", source))).diagnostics().stream()
        .filter(found -> found.getKind() != Diagnostic.Kind.NOTE)
        .filter(found -> !found.getCode().equals("compiler.err.warnings.and.werror"))
        .map(found -> found.getKind() + " " + found.getMessage(Locale.ROOT))
        .toList();
  }
}
