package io.shardsmith.admin.model;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.shardsmith.admin.InvalidModelException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;

/** An object in a model file. A field that is missing or of the wrong kind is a clear error. */
record Fields(JsonObject json, String source) {
  private static final Pattern NAME = Pattern.compile("\\w{1,64}");

  static Fields parse(String text, String source) {
    try {
      if (JsonParser.parseString(text) instanceof JsonObject json) {
        return new Fields(json, source);
      }
    } catch (JsonParseException _) {
      // Gson's message would quote the file, which may be the wrong one and hold secrets.
    }
    throw new InvalidModelException(source + " is not a model file: it is not a JSON object");
  }

  boolean has(String field) {
    return json.has(field);
  }

  /** A table's, column's or index's name, which goes into SQL. */
  String name(String field) {
    String name = get(field, JsonElement::getAsString);
    if (!NAME.matcher(name).matches()) {
      throw invalid(field);
    }
    return name;
  }

  int number(String field) {
    return get(field, JsonElement::getAsInt);
  }

  boolean flag(String field) {
    return get(field, JsonElement::getAsBoolean);
  }

  <E extends Enum<E>> E constant(String field, Class<E> type) {
    return get(field, value -> Enum.valueOf(type, value.getAsString()));
  }

  Fields object(String field) {
    return get(field, this::nested);
  }

  List<Fields> objects(String field) {
    return list(field, this::nested);
  }

  List<String> texts(String field) {
    return list(field, JsonElement::getAsString);
  }

  InvalidModelException invalid(String field) {
    return new InvalidModelException(
        "%s is not a model file: \"%s\" is missing or not valid".formatted(source, field));
  }

  /** Without white space, so that one model has one text. */
  @Override
  public String toString() {
    return json.toString();
  }

  private Fields nested(JsonElement value) {
    return new Fields(value.getAsJsonObject(), source);
  }

  private <T> List<T> list(String field, Function<JsonElement, T> read) {
    return get(field, value -> value.getAsJsonArray().asList().stream().map(read).toList());
  }

  private <T> T get(String field, Function<JsonElement, T> read) {
    try {
      return read.apply(Objects.requireNonNullElse(json.get(field), JsonNull.INSTANCE));
    } catch (IllegalStateException | IllegalArgumentException | UnsupportedOperationException _) {
      throw invalid(field);
    }
  }
}
