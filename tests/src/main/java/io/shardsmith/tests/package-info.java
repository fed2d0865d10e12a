/**
 * The harness of the whole-product tests and the benchmarks: throwaway databases on real servers,
 * an oracle to compare with, and a proxy that shows and disturbs the traffic.
 */
@NullMarked
package io.shardsmith.tests;

import org.jspecify.annotations.NullMarked;
