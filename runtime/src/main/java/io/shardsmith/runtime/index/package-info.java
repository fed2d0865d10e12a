/**
 * Global indexes. An index is a superset of the truth: an entry is committed before its row, and is
 * removed only once no transaction can still commit a row with its term.
 */
@NullMarked
package io.shardsmith.runtime.index;

import org.jspecify.annotations.NullMarked;
