package io.shardsmith.processor.plan.result;

import io.shardsmith.processor.model.Component;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.plan.ResultColumn;
import java.util.Optional;

/** Says whether every value of a result column fits a Java type. */
final class TypeFit {
  private final DatabaseModel database;

  TypeFit(DatabaseModel database) {
    this.database = database;
  }

  /** The mismatch, if there is one. A column of unknown type fits whatever the method says. */
  Optional<Finding> check(ResultColumn column, ValueType target, String what) {
    Optional<ValueType> declared = declaredType(column);
    if (declared.filter(source -> !holdsEveryValue(target, source)).isPresent()) {
      return Optional.of(ResultFindings.otherDomain(what, target, declared.get()));
    }
    return column
        .type()
        .filter(type -> !fits(type, target.sqlType(), column.origin().isEmpty()))
        .map(type -> ResultFindings.doesNotFit(what, target, type, declared));
  }

  /** The type of the entity's component that the column shows, if it shows one. */
  Optional<ValueType> declaredType(ResultColumn column) {
    return column
        .origin()
        .flatMap(origin -> database.entityOf(origin.table()).componentOf(origin.column()))
        .map(Component::type);
  }

  private static boolean fits(SqlType source, SqlType target, boolean computed) {
    return source == target
        || switch (target) {
          case INTEGER -> source == SqlType.SMALLINT;
          case BIGINT, DECIMAL -> source.isIntegral();
          // An average or a ratio is approximate already, but a stored amount is not.
          case DOUBLE ->
              source == SqlType.SMALLINT
                  || source == SqlType.INTEGER
                  || (computed && source.isNumeric());
          case TEXT, JSON -> source == SqlType.TEXT || source == SqlType.JSON;
          default -> false;
        };
  }

  private static boolean holdsEveryValue(ValueType target, ValueType source) {
    return !(target.innermost() instanceof ValueType.Enumeration wanted
            && source.innermost() instanceof ValueType.Enumeration stored)
        || wanted.constants().containsAll(stored.constants());
  }
}
