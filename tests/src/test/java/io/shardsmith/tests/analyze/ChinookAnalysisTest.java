package io.shardsmith.tests.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shardsmith.admin.Analysis;
import io.shardsmith.admin.AnalysisOptions;
import io.shardsmith.admin.KeyCandidate;
import io.shardsmith.admin.KeyCandidate.CommonValue;
import io.shardsmith.admin.KeyCandidate.Verdict;
import io.shardsmith.admin.TableAnalysis;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Chinook;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(
    named = "chinook.dir",
    matches = ".+",
    disabledReason = "give the folder of the Chinook CSV files with -Dchinook.dir")
class ChinookAnalysisTest {
  @OnEachEngine
  void shardsInvoicesByCustomerAndNotByCountry(Databases databases, @TempDir Path folder)
      throws Exception {
    var config = ClusterConfig.ofUrls(Chinook.load(databases.create()).url());

    Analysis analysis = Analysis.of(config, AnalysisOptions.DEFAULTS);

    KeyCandidate best = analysis.table("invoice").candidates().getFirst();
    assertThat(tuple(best.column(), best.distinct(), best.verdict()))
        .isEqualTo(tuple("customer_id", 59L, Verdict.GOOD));
    KeyCandidate country = Keys.of(analysis, "invoice", "billing_country");
    assertThat(country.verdict()).isEqualTo(Verdict.POOR);
    assertThat(country.warnings().toString()).contains("only 24 values", "22% of the rows");
    assertThat(Keys.of(analysis, "invoice", "billing_state").nullShare()).isEqualTo(202.0 / 412);
    assertThat(Keys.of(analysis, "invoice", "invoice_id").growth()).isOne();
    assertThat(analysis.tables())
        .filteredOn(table -> table.group() != null)
        .extracting(TableAnalysis::name, TableAnalysis::advice)
        .containsExactly(
            tuple("customer", "shard by customer_id"),
            tuple("invoice", "colocate with customer by customer_id"),
            tuple("invoice_line", "colocate with customer by customer_id"));
    KeyCandidate inherited = analysis.table("invoice_line").candidates().getFirst();
    assertThat(tuple(inherited.title(), inherited.distinct()))
        .isEqualTo(tuple("customer_id (through invoice)", 59L));
    assertThat(analysis.html()).contains("billing_country", "<svg").doesNotContain("USA");
    assertThat(analysis.records("com.example.Store"))
        .contains("@ShardKey int customerId", "@ForeignKey(Invoice.class) int invoiceId");
    Records.compileAndCreate(analysis, folder, databases);

    Analysis other =
        Analysis.of(
            config,
            AnalysisOptions.DEFAULTS.withNodes(16).withValues().withKey("Invoice.invoice_id"));
    assertThat(other.table("invoice_line").advice())
        .isEqualTo("colocate with invoice by invoice_id");
    assertThat(Keys.of(other, "invoice", "billing_country").common().getFirst())
        .isEqualTo(new CommonValue("USA", 91.0 / 412));
  }
}
