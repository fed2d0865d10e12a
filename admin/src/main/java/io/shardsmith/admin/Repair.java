package io.shardsmith.admin;

import java.util.List;

/**
 * How a repair ended.
 *
 * @param obstacles why some things were left as they are
 * @param remaining what a check afterwards found
 */
public record Repair(List<String> obstacles, Verification remaining) {}
