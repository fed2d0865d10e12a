package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.sql.SqlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The method's parameters that a statement names. */
public final class Parameters {
  private final Map<String, Parameter> used = new LinkedHashMap<>();

  /**
   * Looks up each placeholder.
   *
   * @throws io.shardsmith.processor.sql.Refusal if one is unknown, or is a misplaced collection
   */
  public Parameters(SqlText text, List<Parameter> declared) {
    var errors = new NameErrors(text.sql());
    var byPath = new LinkedHashMap<String, Parameter>();
    declared.forEach(parameter -> byPath.put(parameter.path(), parameter));
    for (SqlText.Placeholder placeholder : text.placeholders()) {
      Parameter parameter = byPath.get(placeholder.path());
      if (parameter == null) {
        throw errors.unknownParameter(placeholder, byPath.keySet());
      }
      if (parameter instanceof Parameter.Collection
          && placeholder
              .membership()
              .filter(test -> !test.lowered() || parameter.types().equals(List.of(SqlType.TEXT)))
              .isEmpty()) {
        throw errors.misplacedCollection(placeholder);
      }
      used.put(parameter.path(), parameter);
    }
  }

  public Parameter get(String path) {
    return Objects.requireNonNull(used.get(path));
  }

  /** Each one once, in the order of the text. */
  public List<Parameter> used() {
    return List.copyOf(used.values());
  }
}
