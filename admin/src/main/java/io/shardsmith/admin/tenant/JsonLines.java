package io.shardsmith.admin.tenant;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a line {@code {"table": ..., "row": {...}}} for each row. */
final class JsonLines implements RowWriter {
  private final Writer out;
  private String table = "";
  private List<String> columns = List.of();

  JsonLines(Path file) throws IOException {
    out = Files.newBufferedWriter(file);
  }

  @Override
  public void startTable(String table, List<String> columns) {
    this.table = table;
    this.columns = columns;
  }

  @Override
  public void write(List<@Nullable Object> row) throws IOException {
    JsonWriter json = new JsonWriter(out).beginObject();
    json.name("table").value(table).name("row").beginObject();
    for (int i = 0; i < row.size(); i++) {
      Object value = row.get(i);
      json.name(columns.get(i));
      if (value == null) {
        json.nullValue();
      } else if (RowWriter.isLiteral(value)) {
        json.jsonValue(RowWriter.textOf(value));
      } else {
        json.value(RowWriter.textOf(value));
      }
    }
    json.endObject().endObject();
    out.write('\n');
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
