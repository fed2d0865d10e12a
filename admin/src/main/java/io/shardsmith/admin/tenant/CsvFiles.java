package io.shardsmith.admin.tenant;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file for each table, as RFC 4180 says. Null is the only field that is bare and empty.
 */
final class CsvFiles implements RowWriter {
  /** Without it, Excel reads the file in a code page of its own. */
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  /** Text that starts with an apostrophe gets another, so that taking one off is always right. */
  private static final Pattern NEEDS_APOSTROPHE =
      Pattern.compile("['\\t\\r\\n]|[\\h\\v\\p{Cc}\\p{Cf}]*+[-=+@＝＋－＠]");

  private final Path folder;
  private Writer out = Writer.nullWriter();

  CsvFiles(Path folder) {
    this.folder = folder;
  }

  @Override
  public void startTable(String table, List<String> columns) throws IOException {
    out.close();
    out = Files.newBufferedWriter(folder.resolve(table + ".csv"));
    out.write(BYTE_ORDER_MARK);
    write(List.copyOf(columns));
  }

  @Override
  public void write(List<@Nullable Object> row) throws IOException {
    String separator = "";
    for (Object value : row) {
      out.write(separator);
      out.write(value == null ? "" : fieldOf(value));
      separator = ",";
    }
    out.write("\r\n");
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private static String fieldOf(Object value) {
    String text = RowWriter.textOf(value);
    if (RowWriter.isLiteral(value)) {
      return text;
    }
    String opening = NEEDS_APOSTROPHE.matcher(text).lookingAt() ? "\"'" : "\"";
    return opening + text.replace("\"", "\"\"") + '"';
  }
}
