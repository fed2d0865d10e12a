package io.shardsmith.admin.adopt;

import io.shardsmith.admin.InvalidModelException;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of the {@code create table} that the processor wrote for a table. */
final class ModelledDdl {
  private static final Pattern PIECE = Pattern.compile("'[^']*+'|\"[^\"]*+\"|`[^`]*+`|[(),]");

  private final Vendor vendor;
  private final List<String> elements = new ArrayList<>();

  ModelledDdl(Vendor vendor, Table table) {
    this.vendor = vendor;
    String ddl = table.ddl().statements(vendor.dialect()).getFirst();
    int depth = 0;
    int start = ddl.indexOf('(') + 1;
    for (Matcher piece = PIECE.matcher(ddl).region(start, ddl.length());
        depth >= 0 && piece.find(); ) {
      switch (piece.group()) {
        case "(" -> depth++;
        case ")" -> depth--;
        default -> {}
      }
      if (depth < 0 || (depth == 0 && piece.group().equals(","))) {
        elements.add(ddl.substring(start, piece.start()).strip());
        start = piece.end();
      }
    }
  }

  /** All that follows the column's name. */
  String definitionOf(String column) {
    String name = vendor.quote(column) + " ";
    return elements.stream()
        .filter(element -> element.startsWith(name))
        .map(element -> element.substring(name.length()))
        .findFirst()
        .orElseThrow(() -> new InvalidModelException("the model's DDL lacks column " + column));
  }

  /** With its bounds and collation. */
  String typeOf(String column) {
    return definitionOf(column).replaceFirst("(?s) (not null|default \\().*", "");
  }

  /** Whether it can be added to a table that has rows. */
  boolean fillsItself(String column) {
    String definition = definitionOf(column);
    return !definition.contains(" not null")
        || definition.contains(" default (")
        || definition.contains(" generated ");
  }
}
