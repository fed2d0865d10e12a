/** The JSON API. */
@NullMarked
package io.shardsmith.sample.web;

import org.jspecify.annotations.NullMarked;
