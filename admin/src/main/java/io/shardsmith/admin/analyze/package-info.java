/** Samples an unsharded database, ranks its keys, and suggests a model. It only reads. */
@NullMarked
package io.shardsmith.admin.analyze;

import org.jspecify.annotations.NullMarked;
