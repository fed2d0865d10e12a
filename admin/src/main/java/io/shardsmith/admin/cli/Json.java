package io.shardsmith.admin.cli;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The library's results as JSON. */
final class Json {
  private static final Gson GSON =
      new GsonBuilder()
          .setPrettyPrinting()
          .disableHtmlEscaping()
          .serializeNulls()
          .enableComplexMapKeySerialization()
          .registerTypeHierarchyAdapter(
              Enum.class,
              (JsonSerializer<Enum<?>>)
                  (value, _, _) -> new JsonPrimitive(value.name().toLowerCase(Locale.ROOT)))
          .create();

  /** These use all 64 bits, which many readers of JSON would round. */
  private static final Set<String> TOKENS = Set.of("token", "first", "last");

  private Json() {}

  static String of(Object value) {
    JsonElement tree = GSON.toJsonTree(value);
    quoteTokens(tree);
    return GSON.toJson(tree);
  }

  private static void quoteTokens(JsonElement element) {
    if (element instanceof JsonArray array) {
      array.forEach(Json::quoteTokens);
    } else if (element instanceof JsonObject object) {
      for (Map.Entry<String, JsonElement> field : object.entrySet()) {
        if (TOKENS.contains(field.getKey()) && field.getValue() instanceof JsonPrimitive token) {
          field.setValue(new JsonPrimitive(token.getAsString()));
        } else {
          quoteTokens(field.getValue());
        }
      }
    }
  }
}
