package io.shardsmith.admin;

import io.shardsmith.admin.analyze.Design;
import io.shardsmith.admin.analyze.HtmlPage;
import io.shardsmith.admin.analyze.RecordSource;
import io.shardsmith.runtime.ClusterConfig;
import java.util.List;

/**
 * What a sample of an unsharded database says about how to shard it. It sees no queries, so it is a
 * starting point.
 *
 * {@snippet :
 * Analysis analysis = Analysis.of(ClusterConfig.ofUrls(url), AnalysisOptions.DEFAULTS.withNodes(8));
 * analysis.table("invoice").candidates().getFirst().column();   // customer_id
 * Files.writeString(Path.of("Shop.java"), analysis.records("com.example.Shop"));
 * }
 */
public final class Analysis {
  private final Design design;

  private Analysis(Design design) {
    this.design = design;
  }

  public static Analysis of(ClusterConfig database, AnalysisOptions options) {
    return of(database, options, Progress.NONE);
  }

  /** Reads the one database that the configuration names, and writes nothing to it. */
  public static Analysis of(ClusterConfig database, AnalysisOptions options, Progress progress) {
    return new Analysis(Design.of(database, options, progress));
  }

  /** Group by group, and then those to replicate. */
  public List<TableAnalysis> tables() {
    return design.report();
  }

  /** The table with this name, in any case. */
  public TableAnalysis table(String name) {
    return tables().stream()
        .filter(table -> table.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("the database has no such table"));
  }

  /** A page with charts, which has no scripts and loads nothing. */
  public String html() {
    return HtmlPage.of(tables(), design.nodes());
  }

  /**
   * The source of a {@code @ShardedDatabase} interface, with a record for each table.
   *
   * @param className such as {@code com.example.Shop}
   */
  public String records(String className) {
    return RecordSource.of(design, className);
  }
}
