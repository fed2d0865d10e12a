package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.KeyValue;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.method.Input;
import io.shardsmith.processor.plan.method.Inputs;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/** Reads the key that {@code @Unchecked} names. */
final class UncheckedKey {
  private UncheckedKey() {}

  static Route.Key routeOf(DatabaseModel database, Annotated unchecked, Inputs inputs) {
    var atEntity = new Place.OfValue(unchecked, "entity");
    JavaType type = JavaTypes.of(unchecked.get("entity", TypeMirror.class));
    Table table =
        database
            .entity(type)
            .orElseThrow(() -> new Refusal(MethodFindings.notAnEntity(type, database), atEntity))
            .table();
    if (!table.isSharded()) {
      throw new Refusal(InputFindings.uncheckedReplicated(table), atEntity);
    }
    var atKey = new Place.OfValue(unchecked, "key");
    List<String> paths = unchecked.strings("key");
    if (paths.size() != table.shardKey().size()) {
      throw new Refusal(InputFindings.keyParts(table, paths.size()), atKey);
    }
    List<KeyValue> key = new ArrayList<>();
    for (String path : paths) {
      Column column = table.shardKey().get(key.size());
      Input input = inputs.bindable().get(path);
      if (input == null) {
        throw new Refusal(InputFindings.unknownKey(path, inputs.bindable().keySet()), atKey);
      }
      if (!(input.parameter() instanceof Parameter.Value value && fits(value.type(), column))) {
        throw new Refusal(InputFindings.keyType(path, table, column), atKey);
      }
      key.add(new KeyValue.Argument(value));
    }
    return new Route.Key(table, key);
  }

  private static boolean fits(SqlType type, Column column) {
    return type == column.type() || (type.isIntegral() && column.type().isIntegral());
  }
}
