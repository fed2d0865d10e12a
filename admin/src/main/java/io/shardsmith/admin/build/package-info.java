/**
 * Adds global indexes to live tables, and removes them. Every step can be repeated.
 *
 * <ol>
 *   <li><i>Announce</i>: clients that know the index may start, and keep it.
 *   <li><i>Guard</i>: the database refuses a new term from any other writer, and the writes that
 *       began before have ended.
 *   <li><i>Fill</i>: every row that exists now is given its entry.
 *   <li><i>Ready</i>: lookups use the entries.
 * </ol>
 */
@NullMarked
package io.shardsmith.admin.build;

import org.jspecify.annotations.NullMarked;
