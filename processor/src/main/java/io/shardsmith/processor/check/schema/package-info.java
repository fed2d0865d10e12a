/** The rules that entities, keys and indexes must meet, and the wording of their findings. */
@NullMarked
package io.shardsmith.processor.check.schema;

import org.jspecify.annotations.NullMarked;
