/** Tables as a database lists them, whatever their names and types, and with no model. */
@NullMarked
package io.shardsmith.admin.shape;

import org.jspecify.annotations.NullMarked;
