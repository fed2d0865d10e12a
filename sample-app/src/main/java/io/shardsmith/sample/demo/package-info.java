/** What shows the cluster at work: invented shoppers, counts of calls, and changes of layout. */
@NullMarked
package io.shardsmith.sample.demo;

import org.jspecify.annotations.NullMarked;
