package io.shardsmith.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table of an {@link Analysis}, and where it should go.
 *
 * @param sampled how many of its rows the figures are from
 * @param group the table at the root of its group, or null if it should be replicated
 * @param advice the suggestion in words
 * @param candidates its possible shard keys, with the suggested or best one first
 * @param notes what the suggestion would change or give up
 */
public record TableAnalysis(
    String name,
    Status.Size size,
    int sampled,
    @Nullable String group,
    String advice,
    List<KeyCandidate> candidates,
    List<String> notes) {}
