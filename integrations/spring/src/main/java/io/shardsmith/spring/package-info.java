/**
 * Spring Boot's auto-configuration of databases, repositories, transactions, health and metrics.
 */
@NullMarked
package io.shardsmith.spring;

import org.jspecify.annotations.NullMarked;
