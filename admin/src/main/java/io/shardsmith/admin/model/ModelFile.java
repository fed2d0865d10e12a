package io.shardsmith.admin.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.admin.InvalidModelException;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Ddl;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.LocalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a {@code model.json} into the descriptions that generated code would give the runtime. */
public final class ModelFile {
  private static final int FORMAT = 1;
  private static final int MOST_BYTES = 16 << 20;

  private final List<Table> tables = new ArrayList<>();
  private final List<LocalIndex> localIndexes = new ArrayList<>();
  private final List<GlobalIndex> globalIndexes = new ArrayList<>();

  private ModelFile() {}

  public static Model read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(MOST_BYTES + 1);
      if (content.length > MOST_BYTES) {
        throw new InvalidModelException(file + " is not a model file: it is larger than 16 MB");
      }
      return parse(new String(content, UTF_8), file.toString());
    } catch (NoSuchFileException _) {
      throw new InvalidModelException("the model file " + file + " does not exist");
    } catch (IOException e) {
      throw new InvalidModelException("cannot read the model file " + file + ": " + e.getMessage());
    }
  }

  static Model parse(String text, String source) {
    Fields model = Fields.parse(text, source);
    if (model.number("format") != FORMAT) {
      throw new InvalidModelException(
          "%s is in format %d, and this release reads format %d; upgrade Shardsmith"
              .formatted(source, model.number("format"), FORMAT));
    }
    var file = new ModelFile();
    model.objects("tables").forEach(file::addTable);
    return new Model(
        file.tables, file.localIndexes, file.globalIndexes, List.of(), model::toString);
  }

  /** By table, the column that clients fill with generated ids. */
  public static Map<String, String> generatedIds(Model model) {
    return Fields.parse(model.file().get(), "the model").objects("tables").stream()
        .filter(table -> table.has("generatedId"))
        .collect(Collectors.toMap(table -> table.name("name"), table -> table.name("generatedId")));
  }

  private static Table table(Fields json) {
    List<Column> columns = json.objects("columns").stream().map(ModelFile::column).toList();
    Table.Builder builder =
        Table.named(json.name("name"))
            .columns(columns.toArray(Column[]::new))
            .extraColumns(json.texts("extraColumns").toArray(String[]::new))
            .primaryKey(pick(json, "primaryKey", columns));
    if (json.has("group")) {
      Column[] key = pick(json, "shardKey", columns);
      builder.shardedBy(group(json, key), key);
    }
    if (json.has("routedId")) {
      builder.routedId(
          named(json.name("routedId"), columns).orElseThrow(() -> json.invalid("routedId")));
    }
    if (json.flag("referencesReplicated")) {
      builder.referencesReplicated();
    }
    return builder.createdBy(ddl(json));
  }

  private static Group group(Fields json, Column[] key) {
    if (!json.has("rangesSplitAt")) {
      int subKeyParts = json.has("subKeyParts") ? json.number("subKeyParts") : 0;
      if (subKeyParts < 0 || (subKeyParts > 0 && subKeyParts >= key.length)) {
        throw json.invalid("subKeyParts");
      }
      return Group.hashed(
              json.name("group"), Stream.of(key).map(Column::type).toArray(SqlType[]::new))
          .withSubKey(subKeyParts);
    }
    try {
      Stream<Object> points = json.texts("rangesSplitAt").stream().map(it -> point(key[0], it));
      return Group.ranged(json.name("group"), key[0], points.toArray());
    } catch (NumberFormatException | DateTimeException _) {
      throw json.invalid("rangesSplitAt");
    }
  }

  private static Object point(Column key, String text) {
    return switch (key.type()) {
      case DECIMAL -> new BigDecimal(text);
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text);
      case INSTANT -> Instant.parse(text);
      default -> Long.valueOf(text);
    };
  }

  private void addTable(Fields json) {
    Table table = table(json);
    tables.add(table);
    json.objects("localIndexes").forEach(index -> localIndexes.add(localIndex(index, table)));
    for (Fields index : json.objects("globalIndexes")) {
      GlobalIndex global =
          GlobalIndex.of(localIndex(index, table), pick(index, "term", table.columns()));
      globalIndexes.add(
          index.has("entries") ? global.eventualIn(table(index.object("entries"))) : global);
    }
  }

  private static Column column(Fields json) {
    return new Column(
        json.name("name"),
        json.constant("type", SqlType.class),
        json.flag("nullable"),
        json.number("length"),
        json.number("precision"),
        json.number("scale"),
        json.flag("bytewise"),
        json.flag("vendorTyped"));
  }

  private static LocalIndex localIndex(Fields json, Table table) {
    return new LocalIndex(json.name("name"), table, json.flag("unique"), ddl(json));
  }

  private static Ddl ddl(Fields owner) {
    Fields json = owner.object("ddl");
    return Ddl.postgresql(json.texts("postgresql").toArray(String[]::new))
        .mariadb(json.texts("mariadb").toArray(String[]::new))
        .h2(json.texts("h2").toArray(String[]::new));
  }

  private static Optional<Column> named(String name, List<Column> columns) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  private static Column[] pick(Fields json, String field, List<Column> columns) {
    List<String> names = json.texts(field);
    Column[] picked =
        names.stream().flatMap(name -> named(name, columns).stream()).toArray(Column[]::new);
    if (names.isEmpty() || picked.length != names.size()) {
      throw json.invalid(field);
    }
    return picked;
  }
}
