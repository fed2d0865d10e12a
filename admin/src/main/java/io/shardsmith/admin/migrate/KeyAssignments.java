package io.shardsmith.admin.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a script that plainly assigns a shard key or a term. The rows would keep their old node
 * or entry, and lookups would miss them.
 */
final class KeyAssignments {
  private static final Pattern COMMENT_OR_TEXT =
      Pattern.compile("(?s)--[^\\n]*+|/\\*.*?\\*/|'[^']*+'");
  private static final Pattern UPDATE =
      Pattern.compile(
          "(?is)\\bupdate\\s+(?:only\\s+)?(?:\\w+\\.)?(\\w+)[^;]{0,1000}?\\bset\\s([^;]*+)");
  private static final Pattern PIECE =
      Pattern.compile("(?i)[(),]|\\b(?:where|from)\\b|(\\w+)\\s*=");

  /** By table and column, what to do instead. */
  private final Map<List<String>, String> remedies = new HashMap<>();

  KeyAssignments(AdminCluster cluster) {
    StoredModel model = cluster.readModel();
    Set<String> reliedOn =
        cluster.catalog().run(IndexState::readAll).stream()
            .filter(state -> state.stage() != IndexState.Stage.ANNOUNCED)
            .map(IndexState::name)
            .collect(toSet());
    for (GlobalIndex index : model.indexes()) {
      if (reliedOn.contains(index.name())) {
        Table entries = index.entries();
        forbid(
            index.table(),
            entries == null ? index.columns() : entries.columns(),
            "which global index %s holds; change it through the application, or run drop-index --prepare before and build-index after"
                .formatted(index.name()));
      }
    }
    for (Table table : model.sharded()) {
      forbid(table, table.shardKey(), "which is a shard key; change it through the application");
    }
  }

  void requireNoneIn(Path script) {
    String code = COMMENT_OR_TEXT.matcher(read(script)).replaceAll(" ").replaceAll("[`\"]", "");
    for (Matcher update = UPDATE.matcher(code.toLowerCase(Locale.ROOT)); update.find(); ) {
      for (String column : assignedBy(update.group(2))) {
        String remedy = remedies.get(List.of(update.group(1), column));
        if (remedy != null) {
          throw new ClusterException(
              "%s assigns %s.%s, %s"
                  .formatted(script.getFileName(), update.group(1), column, remedy));
        }
      }
    }
  }

  /** The first name before an equals sign in each assignment. */
  private static List<String> assignedBy(String clause) {
    var columns = new ArrayList<String>();
    int depth = 0;
    boolean starts = true;
    for (Matcher piece = PIECE.matcher(clause); piece.find(); ) {
      String text = piece.group();
      depth += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
      if (depth == 0 && (text.equals("where") || text.equals("from"))) {
        break;
      }
      if (starts && piece.group(1) != null) {
        columns.add(piece.group(1));
      }
      starts = depth == 0 && text.equals(",");
    }
    return columns;
  }

  private void forbid(Table table, List<Column> columns, String remedy) {
    columns.forEach(column -> remedies.put(List.of(table.name(), column.name()), remedy));
  }

  private static String read(Path script) {
    try {
      return new String(Files.readAllBytes(script), UTF_8);
    } catch (IOException e) {
      throw new ClusterException("cannot read " + script.getFileName() + ": " + e.getMessage());
    }
  }
}
