package io.shardsmith.micrometer;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.RouteKind;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Times and counts calls, by method and by node.
 *
 * {@snippet :
 * ShardedShop.open(config.withListener(new CallMetrics(registry)))
 * }
 *
 * <p>No meter has both a method and a node, so their number is a sum and not a product.
 */
public final class CallMetrics implements CallListener {
  private final MeterRegistry registry;
  private final Tags common;
  private final Map<Method, MethodMeters> methods = new ConcurrentHashMap<>();
  private final Map<String, NodeMeters> nodeReads = new ConcurrentHashMap<>();
  private final Map<String, NodeMeters> nodeWrites = new ConcurrentHashMap<>();

  private record Method(String name, RouteKind route) {}

  private record MethodMeters(
      Tags tags, Timer succeeded, Counter rows, DistributionSummary fanOut, Counter retries) {}

  private record NodeMeters(Counter calls, Timer latency) {}

  public CallMetrics(MeterRegistry registry) {
    this(registry, Tags.empty());
  }

  /** With tags for every meter, which tell one database from another. */
  public CallMetrics(MeterRegistry registry, Iterable<Tag> tags) {
    this.registry = registry;
    this.common = Tags.of(tags);
  }

  @Override
  public void onCall(CallReport call) {
    MethodMeters method =
        methods.computeIfAbsent(new Method(call.method(), call.route()), this::metersOf);
    (call.failure() == null ? method.succeeded() : timer(method.tags(), Names.failureOf(call)))
        .record(call.elapsed());
    method.rows().increment((double) call.rows());
    method.fanOut().record(call.nodes().size());
    if (call.retries() > 0) {
      method.retries().increment(call.retries());
    }
    for (String name : call.nodes()) {
      NodeMeters node =
          call.write()
              ? nodeWrites.computeIfAbsent(name, this::writeMetersOf)
              : nodeReads.computeIfAbsent(name, this::readMetersOf);
      node.calls().increment();
      // A call to several nodes takes as long as the slowest, which says nothing of the others.
      if (call.nodes().size() == 1) {
        node.latency().record(call.elapsed());
      }
    }
  }

  private MethodMeters metersOf(Method method) {
    Tags tags = common.and("method", method.name(), "route", Names.of(method.route()));
    return new MethodMeters(
        tags,
        timer(tags, Names.NO_FAILURE),
        counter("shardsmith.rows", "Rows that calls returned or changed", tags),
        DistributionSummary.builder("shardsmith.fanout")
            .description("Nodes that a call visited")
            .tags(tags)
            .register(registry),
        counter("shardsmith.retries", "Calls routed again after the shard map changed", tags));
  }

  private NodeMeters readMetersOf(String node) {
    return nodeMeters(common.and("node", node, "access", "read"));
  }

  private NodeMeters writeMetersOf(String node) {
    return nodeMeters(common.and("node", node, "access", "write"));
  }

  private NodeMeters nodeMeters(Tags tags) {
    return new NodeMeters(
        counter("shardsmith.node.calls", "Calls that visited the node", tags),
        Timer.builder("shardsmith.node.latency")
            .description("Calls that visited this node alone")
            .tags(tags)
            .register(registry));
  }

  private Timer timer(Tags tags, String failure) {
    return Timer.builder("shardsmith.calls")
        .description("Repository calls")
        .tags(tags.and("exception", failure))
        .register(registry);
  }

  private Counter counter(String name, String description, Tags tags) {
    return Counter.builder(name).description(description).tags(tags).register(registry);
  }
}
