package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.sql.Expr;
import java.util.Optional;

/**
 * A column of a query's result. Those of a set operation have the first branch's names and
 * expressions, and no attribute.
 *
 * @param expr a {@link Expr.Star} for each column that one stands for
 * @param attribute the source's column, if it is just that
 */
public record Output(
    Optional<String> name, Expr expr, Optional<Attribute> attribute, Typing typing) {}
