package io.shardsmith.tests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.InvalidModelException;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.model.ModelFile;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code build-index} makes of the file that it is given. */
class ModelFileTest {
  @Test
  void describesWhatTheGeneratedCodeDoes() {
    Model model = ModelFile.read(Site.MODEL);

    assertThat(model.tables())
        .usingRecursiveFieldByFieldElementComparator()
        .containsExactlyInAnyOrder(
            Shop_CustomerTable.TABLE, Shop_OrderTable.TABLE, Shop_ProductTable.TABLE);
    assertThat(model.globalIndexes())
        .usingRecursiveFieldByFieldElementComparator()
        .containsExactly(Shop_ByEmailIndex.INDEX, Shop_ByDepotIndex.INDEX);
    assertThat(model.file().get()).isEqualTo(Shop_ModelFile.text());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format": 1        | "format": 2            | is in format 2
          "tables"           | "tablets"              | "tables" is missing
          "name": "by_email" | "name": "x; drop table" | "name" is missing or not valid
          "type": "BIGINT"   | "type": []             | "type" is missing or not valid
          "format": 1,       | ] = hunter2            | is not a JSON object
          """)
  void isRefusedWithItsFaultNamed(String right, String wrong, String fault, @TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("model.json"), Files.readString(Site.MODEL).replace(right, wrong));

    assertThatThrownBy(() -> ModelFile.read(file))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining(fault)
        .hasMessageNotContaining("hunter2");
  }

  @OnEachEngine(Engine.H2)
  void changesNothingIfItContradictsTheCluster(Databases databases, @TempDir Path folder)
      throws IOException {
    Site site = Site.current(databases);
    Path file =
        Files.writeString(
            folder.resolve("model.json"),
            Files.readString(Site.MODEL).replace("\"unique\": true", "\"unique\": false"));

    assertThatThrownBy(() -> site.admin().buildIndexes(file, OlderClients.REFUSE))
        .hasMessageContaining("global index by_email is unique on customer");
    assertThat(site.count("shardsmith_model")).isOne();
  }

  @OnEachEngine(Engine.H2)
  void listsTheTermsThatOneKeyHasTwice(Databases databases, @TempDir Path folder)
      throws IOException {
    Site site = Site.older(databases, 3);
    site.node(site.nodeOf(1))
        .update(
            "insert into orders values (1, 1, 'a', 1, ?), (1, 2, 'a', 1, ?)",
            site.tokenOf(1),
            site.tokenOf(1));
    String unique =
        Files.readString(Site.MODEL)
            .replace("\"unique\": false", "\"unique\": true")
            .replace("create index", "create unique index");

    IndexBuild build =
        site.admin()
            .buildIndexes(
                Files.writeString(folder.resolve("model.json"), unique), OlderClients.ALLOW)
            .getFirst();

    assertThat(build.outcome()).isEqualTo(IndexBuild.Outcome.DUPLICATES);
    assertThat(build.duplicates())
        .singleElement()
        .satisfies(it -> assertThat(it.rows()).hasSize(2));
  }
}
