/**
 * Checks and mends the data. A first look takes no locks and may be fooled by a writer; whatever it
 * suspects is looked at again in a way that no writer can fool.
 */
@NullMarked
package io.shardsmith.admin.verify;

import org.jspecify.annotations.NullMarked;
