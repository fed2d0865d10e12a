package io.shardsmith.runtime.cluster;

import static java.util.stream.Collectors.toSet;

import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.catalog.IndexState.Stage;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.jdbc.KeptIndexes;
import io.shardsmith.runtime.spi.schema.Model;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How far each global index is built, put together from what each node says. */
public final class IndexStages {
  private final List<IndexState> states;
  private final Set<String> existing = new HashSet<>();
  private final Set<String> ready = new HashSet<>();

  IndexStages(List<MapStore.Report> reports) {
    states = reports.stream().flatMap(report -> report.indexes().stream()).toList();
    var nodesReady = new HashMap<String, Integer>();
    for (IndexState state : states) {
      existing.add(state.signature());
      if (state.stage() == Stage.READY
          && nodesReady.merge(state.signature(), 1, Integer::sum) == reports.size()) {
        ready.add(state.signature());
      }
    }
  }

  /** Whether writes must keep it. One that has been dropped has no entries to keep. */
  public boolean exists(String signature) {
    return existing.contains(signature);
  }

  /** Whether lookups may rely on it. */
  public boolean isReady(String signature) {
    return ready.contains(signature);
  }

  /** What a client with this model declares before it writes, if anything. */
  @Nullable KeptIndexes keptBy(Model model) {
    Set<String> known = signaturesOf(model);
    List<IndexState> kept =
        states.stream().filter(it -> it.guarded() && known.contains(it.signature())).toList();
    return kept.isEmpty()
        ? null
        : KeptIndexes.of(
            kept.stream().map(IndexState::signature).distinct().toList(),
            kept.stream().map(IndexState::table).distinct().toList());
  }

  /** The announced indexes that a client with this model would leave unkept. */
  List<IndexState> unknownTo(Model model) {
    return states.stream()
        .filter(state -> state.stage() == Stage.ANNOUNCED)
        .filter(state -> model.tables().stream().anyMatch(it -> it.name().equals(state.table())))
        .filter(state -> !signaturesOf(model).contains(state.signature()))
        .distinct()
        .toList();
  }

  private static Set<String> signaturesOf(Model model) {
    return model.globalIndexes().stream().map(IndexState::signatureOf).collect(toSet());
  }
}
