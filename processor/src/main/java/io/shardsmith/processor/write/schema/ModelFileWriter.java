package io.shardsmith.processor.write.schema;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.EntryTables;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.Schema;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.write.ddl.SchemaDdl;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/**
 * Writes the model as JSON, for the admin command. Clusters store the file, so a change that an
 * older reader would misread needs a new {@link #FORMAT}.
 */
final class ModelFileWriter {
  private static final int FORMAT = 1;

  private final SchemaDdl ddl;
  private final JsonObject model = new JsonObject();

  ModelFileWriter(DatabaseModel database, SchemaDdl ddl) {
    this.ddl = ddl;
    model.addProperty("format", FORMAT);
    model.addProperty("database", database.type().qualifiedName());
    model.add(
        "tables",
        array(
            ddl.creationOrder(),
            table -> {
              JsonObject json = table(table, database.schema());
              database
                  .entityOf(table)
                  .generatedId()
                  .ifPresent(id -> json.addProperty("generatedId", id.component().column().name()));
              return json;
            }));
  }

  String file() {
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(model)
        + "\n";
  }

  /** Holds the same model as code, since a resource can get lost in packaging. */
  TypeSpec holder(GeneratedNames names) {
    return SchemaCode.holder(names.modelFile())
        .addJavadoc("The content of model.json, which {@code createSchema} stores.\n")
        .addMethod(
            MethodSpec.methodBuilder("text")
                .addModifiers(Modifier.STATIC)
                .returns(String.class)
                .addStatement("return $L", Literals.string(model.toString()))
                .build())
        .build();
  }

  private JsonObject table(Table table, Schema schema) {
    var json = new JsonObject();
    json.addProperty("name", table.name());
    table.group().ifPresent(group -> json.addProperty("group", group));
    table
        .ranged()
        .map(ranged -> array(ranged.splitPoints(), point -> new JsonPrimitive(point.toString())))
        .ifPresent(points -> json.add("rangesSplitAt", points));
    json.add("shardKey", names(table.shardKey()));
    if (table.isSaltable()) {
      json.addProperty("subKeyParts", table.subKey().size());
    }
    json.add("primaryKey", names(table.primaryKey()));
    table.routedId().ifPresent(id -> json.addProperty("routedId", id.name()));
    json.add("columns", array(table.writtenColumns(), ModelFileWriter::column));
    json.add("extraColumns", names(table.extraColumns()));
    json.addProperty("referencesReplicated", schema.referencesReplicated(table));
    json.add("ddl", statements(table.name()));
    json.add("localIndexes", array(table.localIndexes(), this::localIndex));
    json.add(
        "globalIndexes", array(table.globalIndexes(), index -> globalIndex(index, table, schema)));
    return json;
  }

  private static JsonObject column(Column column) {
    var json = new JsonObject();
    json.addProperty("name", column.name());
    json.addProperty("type", column.type().name());
    json.addProperty("nullable", column.nullable());
    json.addProperty("length", column.length());
    json.addProperty("precision", column.precision());
    json.addProperty("scale", column.scale());
    json.addProperty("bytewise", column.byteCompared());
    json.addProperty("vendorTyped", !column.vendorTypes().isEmpty());
    return json;
  }

  private JsonObject localIndex(LocalIndex index) {
    var json = new JsonObject();
    json.addProperty("name", index.name());
    json.addProperty("unique", index.unique());
    json.add("ddl", statements(index.name()));
    return json;
  }

  private JsonObject globalIndex(GlobalIndex index, Table table, Schema schema) {
    JsonObject json = localIndex(index.onEachNode());
    json.add("term", names(index.term()));
    if (index.isEventual()) {
      json.add("entries", table(EntryTables.of(table, index), schema));
    }
    return json;
  }

  private JsonObject statements(String name) {
    var json = new JsonObject();
    for (Dialect dialect : Dialect.values()) {
      json.add(
          Names.fold(dialect.name()), array(ddl.statements(name, dialect), JsonPrimitive::new));
    }
    return json;
  }

  private static JsonArray names(List<Column> columns) {
    return array(columns, column -> new JsonPrimitive(column.name()));
  }

  private static <T> JsonArray array(List<T> items, Function<T, JsonElement> toJson) {
    var array = new JsonArray();
    items.stream().map(toJson).forEach(array::add);
    return array;
  }
}
