/** What Micronaut's processor loads from this jar. Nothing else uses it. */
@NullMarked
package io.shardsmith.processor.micronaut;

import org.jspecify.annotations.NullMarked;
