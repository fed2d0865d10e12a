/** Numbers as people type and read them. */
@NullMarked
package io.shardsmith.admin.text;

import org.jspecify.annotations.NullMarked;
