package io.shardsmith.admin.cli;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.Load;
import io.shardsmith.admin.Load.Access;
import io.shardsmith.admin.Load.HotKey;
import io.shardsmith.admin.Load.NodeLoad;
import io.shardsmith.admin.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sections of {@code status} on hot nodes and keys.
 *
 * @param withValues whether the keys' values were asked for
 */
record LoadText(Load load, boolean withValues, CommandLines commands) {
  List<String> nodes() {
    if (load.clients() == 0) {
      return List.of();
    }
    return Text.table(
        List.of("LOAD ON", "READS/S", "WRITES/S", ""),
        load.nodes().stream()
            .map(it ->
                List.of(it.node(), rate(it.reads()), rate(it.writes()), it.hot() ? "hot" : ""))
            .toList());
  }

  List<String> keys() {
    return Text.table(
        List.of(
            "HOT KEY OF", "TOKEN", "ACCESS", "PER SECOND", "SHARE", "ON", withValues ? "KEY" : ""),
        load.hotKeys().stream()
            .map(key ->
                List.of(
                    key.group(),
                    Long.toString(key.token()),
                    Text.words(key.access()),
                    rate(key.perSecond()),
                    Math.round(100 * key.share()) + "%",
                    String.join(", ", key.nodes()),
                    withValues ? describe(key.value()) : ""))
            .toList());
  }

  List<String> remedies() {
    var lines = new ArrayList<>(List.of("REMEDIES"));
    load.hotKeys().forEach(key -> lines.addAll(remedy(key)));
    load.nodes().stream()
        .filter(node -> node.hot() && !hasHotKey(node))
        .forEach(node ->
            lines.add(
                "No one key makes %s hot. Move part of its keys with split, or add a node."
                    .formatted(node.node())));
    if (commands.hasLeftOutLogin()) {
      lines.add("Add your --url to each command. It is left out here, since it holds a secret.");
    }
    return lines;
  }

  private List<String> remedy(HotKey key) {
    boolean read = key.access() == Access.READ;
    String subject = "%s of token %d".formatted(read ? "Reads" : "Writes", key.token());
    String inCode =
        read
            ? "mark its reads @Cached, or let them use a replica"
            : "give the entity a compound key, or make it @Saltable";
    String table = "--table=" + key.group();
    String token = "--token=" + key.token();
    return switch (key.remedy()) {
      case NONE -> List.of();
      case SALT ->
          List.of(subject + ": spread its rows over the nodes.", commands.of("salt", table, token));
      case ISOLATE ->
          List.of(
              subject + ": " + (read ? inCode + ". Or " : "") + "give it a node of its own.",
              commands.of("pin", table, token, "--to=" + key.target(), "--alone"));
      case ADD_NODE -> List.of(subject + ": add a node to pin it to, or " + inCode + ".");
      case CHANGE_CODE ->
          List.of(subject + ": it has its node nearly to itself, so " + inCode + ".");
    };
  }

  private boolean hasHotKey(NodeLoad node) {
    return load.hotKeys().stream().anyMatch(key -> key.nodes().equals(List.of(node.node())));
  }

  private static String describe(@Nullable Map<String, String> value) {
    return value == null
        ? "(not known)"
        : value.entrySet().stream()
            .map(part -> part.getKey() + "=" + part.getValue())
            .collect(joining(", "));
  }

  private static String rate(double perSecond) {
    return Figures.number(Math.round(perSecond));
  }
}
