/** What each method of a repository does, once it has passed every check. */
@NullMarked
package io.shardsmith.processor.plan.method;

import org.jspecify.annotations.NullMarked;
