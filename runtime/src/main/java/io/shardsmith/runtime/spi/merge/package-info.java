/**
 * How generated code describes the merging of several nodes' rows.
 *
 * {@snippet :
 * Merge.ordered(Sql.of("select id, total from orders"), 2, SortKey.desc(2))
 *     .sliced(Slice.limit(Slice.rows(10)))
 * }
 *
 * <p>A merge's statements take the call's arguments. What the runtime makes for them, such as
 * gathered rows, follows those arguments and is spliced in like any other fragment.
 */
@NullMarked
package io.shardsmith.runtime.spi.merge;

import org.jspecify.annotations.NullMarked;
