package io.shardsmith.tests.random;

import java.util.List;

/**
 * A select or a set operation, before any ORDER BY.
 *
 * @param outputs named as the query around it sees them
 * @param sortKeys what else it can be ordered by, selected or not
 * @param identity orders it totally; empty if only its outputs do
 */
record Select(String sql, List<Expr> outputs, List<Expr> sortKeys, List<Expr> identity) {}
