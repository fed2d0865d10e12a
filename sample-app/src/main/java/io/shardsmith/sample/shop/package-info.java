/** The shop's entities and repositories, which {@link io.shardsmith.sample.shop.Shop} gathers. */
@NullMarked
package io.shardsmith.sample.shop;

import org.jspecify.annotations.NullMarked;
