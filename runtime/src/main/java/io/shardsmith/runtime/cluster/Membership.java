package io.shardsmith.runtime.cluster;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.Model;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Works out which cluster the given databases are, and forms one from blank databases. */
final class Membership {
  private final Endpoints endpoints;

  /** A database, with its state if it has one. */
  private record Candidate(Endpoint endpoint, @Nullable NodeState state) {
    static Candidate inspect(Endpoint endpoint) {
      try (Session session = endpoint.borrow(Watch.NONE)) {
        return new Candidate(
            endpoint,
            SystemTables.existIn(session) ? MapStore.findState(session).orElse(null) : null);
      }
    }

    /** A database with no identity is given one, so that it can be compared with the others. */
    Candidate identified() {
      if (state == null) {
        try (Session session = endpoint.borrow(Watch.NONE)) {
          SystemTables.create(session);
        }
        return inspect(endpoint);
      }
      return this;
    }

    @Nullable UUID instance() {
      return state == null ? null : state.instance();
    }

    @Nullable UUID cluster() {
      return state == null ? null : state.cluster();
    }

    String describe() {
      return endpoint.name() + " (" + endpoint.address() + ")";
    }
  }

  Membership(Endpoints endpoints) {
    this.endpoints = endpoints;
  }

  static ClusterException listedTwice(String one, String other) {
    return new ClusterException(one + " and " + other + " are the same database; list it once");
  }

  /** Returns every member, or none if the cluster has not been formed to the end. */
  List<Node> find() {
    List<Candidate> given = Parallel.map(endpoints.given(), Candidate::inspect);
    return enrolledIn(given)
        .map(witness -> match(given, witness))
        .filter(members -> members.values().stream().allMatch(found -> found.cluster() != null))
        .map(Membership::asNodes)
        .orElse(List.of());
  }

  /**
   * Forms a cluster of the given databases, or finishes forming it. Several clients may do this at
   * once: the first to enrol the database with the lowest instance id decides for all.
   */
  void form(Model model) {
    List<Candidate> given = Parallel.map(endpoints.given(), Candidate::inspect);
    if (enrolledIn(given).isEmpty()) {
      given.forEach(candidate -> requireNoRows(candidate, model));
      given = Parallel.map(given, Candidate::identified);
      requireDistinct(given);
      var members = new ArrayList<Member>();
      for (Candidate candidate : given) {
        UUID instance = requireNonNull(candidate.instance());
        members.add(
            Member.of(
                members.size() + 1, instance, candidate.endpoint().address(), members.isEmpty()));
      }
      Member decider = Collections.min(members, Comparator.comparing(Member::instance));
      enrol(given.get(decider.number() - 1), UUID.randomUUID(), members);
      given = Parallel.map(endpoints.given(), Candidate::inspect);
    }
    Candidate witness = enrolledIn(given).orElseThrow();
    Map<Member, Candidate> members = match(given, witness);
    UUID cluster = requireNonNull(witness.cluster());
    for (Candidate member : members.values()) {
      if (member.cluster() == null) {
        enrol(member, cluster, List.copyOf(members.keySet()));
      }
    }
  }

  /** Pairs each member that {@code witness} lists with its database, given or found. */
  private Map<Member, Candidate> match(List<Candidate> inspected, Candidate witness) {
    List<Member> members;
    try (Session session = witness.endpoint().borrow(Watch.NONE)) {
      members = Members.read(session).active();
    }
    // One that was seen before a client beside us gave it its identity is looked at again.
    List<Candidate> given =
        inspected.stream()
            .map(seen -> seen.state() == null ? Candidate.inspect(seen.endpoint()) : seen)
            .toList();
    requireDistinct(given);
    var byInstance = new HashMap<@Nullable UUID, Candidate>();
    for (Candidate candidate : given) {
      if (members.stream().noneMatch(member -> member.instance().equals(candidate.instance()))) {
        throw stranger(candidate, witness);
      }
      byInstance.put(candidate.instance(), candidate);
    }
    List<Candidate> found = Parallel.map(members, member -> locate(member, byInstance, witness));
    var matched = new LinkedHashMap<Member, Candidate>();
    members.forEach(member -> matched.put(member, found.get(matched.size())));
    return matched;
  }

  private Candidate locate(Member member, Map<@Nullable UUID, Candidate> given, Candidate witness) {
    Candidate candidate = given.get(member.instance());
    if (candidate == null) {
      candidate = Candidate.inspect(endpoints.find(member));
    } else {
      endpoints.requireSameDatabase(candidate.endpoint(), member);
    }
    boolean elsewhere =
        candidate.cluster() != null && !Objects.equals(candidate.cluster(), witness.cluster());
    if (elsewhere || !member.instance().equals(candidate.instance())) {
      throw stranger(candidate, witness);
    }
    return candidate;
  }

  private static Optional<Candidate> enrolledIn(List<Candidate> given) {
    requireDistinct(given);
    return given.stream().filter(candidate -> candidate.cluster() != null).findFirst();
  }

  private static List<Node> asNodes(Map<Member, Candidate> members) {
    return members.entrySet().stream()
        .map(member -> new Node(member.getKey(), member.getValue().endpoint()))
        .toList();
  }

  private static void enrol(Candidate candidate, UUID cluster, List<Member> members) {
    try (Session session = candidate.endpoint().borrow(Watch.NONE)) {
      MapStore.enrol(session, cluster, new Members(1, members));
    }
  }

  private static void requireDistinct(List<Candidate> given) {
    var seen = new HashMap<UUID, Candidate>();
    for (Candidate candidate : given) {
      UUID instance = candidate.instance();
      Candidate earlier = instance == null ? null : seen.putIfAbsent(instance, candidate);
      if (earlier != null) {
        throw listedTwice(earlier.describe(), candidate.describe());
      }
    }
  }

  /** Runs before anything is written, so that a wrong URL leaves no trace in its database. */
  private static void requireNoRows(Candidate candidate, Model model) {
    try (Session session = candidate.endpoint().borrow(Watch.NONE)) {
      if (!SystemTables.existIn(session)) {
        SchemaCreation.requireNoRows(session, NodeSchema.read(session), model.tables());
      }
    }
  }

  private static ClusterException stranger(Candidate candidate, Candidate witness) {
    String relation =
        candidate.cluster() == null
            ? " is not a member of the cluster of "
            : " belongs to another cluster than ";
    return new ClusterException(candidate.describe() + relation + witness.describe());
  }
}
