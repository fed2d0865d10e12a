/** What every command needs of the nodes: connections, scans, copies of rows, sizes and DDL. */
@NullMarked
package io.shardsmith.admin.access;

import org.jspecify.annotations.NullMarked;
