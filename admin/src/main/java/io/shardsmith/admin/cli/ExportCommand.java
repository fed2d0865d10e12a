package io.shardsmith.admin.cli;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Export;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Write all rows of one key, from one snapshot.",
    footer = {
      "",
      "Example:",
      "  export SHARDSMITH_URL=jdbc:postgresql://db1/shop SHARDSMITH_USER=shop",
      "  shardsmith export --table customer --key 42 --out customer-42.jsonl",
      "  shardsmith export --table customer --key 42 --out customer-42 --format csv"
    })
final class ExportCommand extends ClusterCommand {
  @Mixin KeyOptions key = new KeyOptions();

  @Option(
      names = "--out",
      paramLabel = "PATH",
      required = true,
      order = 1,
      description = "A new file or, for CSV, a new folder.")
  Path out = Path.of("");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 2,
      description = "jsonl, the default, or csv.")
  Export.Format format = Export.Format.JSONL;

  @Override
  int run(Admin admin, Terminal terminal) {
    if (out.toString().toLowerCase(Locale.ROOT).endsWith(".csv")) {
      throw new IllegalArgumentException(
          "CSV is a file for each table, so name a folder with --out, and pass --format csv");
    }
    Export export = admin.export(key.key(), format, out);
    var lines = new ArrayList<>(Text.counts("TABLE", "ROWS", export.rows()));
    boolean empty = export.rows().values().stream().allMatch(rows -> rows == 0);
    lines.addAll(List.of("", (empty ? "The key has no rows. Wrote " : "Wrote ") + out));
    terminal.result(export, lines);
    return Main.SUCCESS;
  }
}
