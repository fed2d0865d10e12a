/** Makes a plain database the first node of a cluster, and the last node a plain database. */
@NullMarked
package io.shardsmith.admin.adopt;

import org.jspecify.annotations.NullMarked;
