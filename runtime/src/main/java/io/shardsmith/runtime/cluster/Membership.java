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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Works out which cluster the given databases are, and forms one from blank databases. */
final class Membership {
  private final Endpoints endpoints;
  private final Map<Endpoint, Candidate> inspected = new ConcurrentHashMap<>();

  /** A cluster, and its members as the given databases know them. */
  record Found(UUID cluster, Members members) {}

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

  /** Returns nothing if none of the given databases is in a cluster. */
  Optional<Found> find() {
    Optional<Candidate> witness = enrolledIn(inspectGiven());
    if (witness.isEmpty()) {
      endpoints.requireAllGiven();
      witness = enrolledIn(inspectGiven());
    }
    return witness.map(this::clusterOf);
  }

  /** The database of a member, given or found. */
  Endpoint locate(Member member, UUID cluster) {
    Candidate candidate =
        endpoints.given().stream()
            .filter(endpoint -> endpoint.gate().isOpen())
            .map(this::known)
            .filter(given -> member.instance().equals(given.instance()))
            .filter(given -> !isSuperseded(given, member))
            .findFirst()
            .orElse(null);
    if (candidate == null) {
      candidate = Candidate.inspect(endpoints.find(member));
    } else {
      endpoints.requireSameDatabase(candidate.endpoint(), member);
    }
    boolean elsewhere = candidate.cluster() != null && !cluster.equals(candidate.cluster());
    if (elsewhere || !member.instance().equals(candidate.instance())) {
      throw stranger(candidate, member.name());
    }
    return candidate.endpoint();
  }

  /**
   * Forms a cluster of the given databases, or finishes forming it. Several clients may do this at
   * once: the first to enrol the database with the lowest instance id decides for all.
   */
  void form(Model model) {
    endpoints.requireAllGiven();
    List<Candidate> given = inspectGiven();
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
      enrol(given.get(decider.number() - 1).endpoint(), UUID.randomUUID(), new Members(1, members));
    }
    Found found = find().orElseThrow();
    for (Member member : found.members().active()) {
      enrol(locate(member, found.cluster()), found.cluster(), found.members());
    }
  }

  /** The latest list of members that a given database has, which must name them all. */
  private Found clusterOf(Candidate witness) {
    // One that was seen before a client beside us gave it its identity is looked at again.
    List<Candidate> given = endpoints.given().stream().map(this::known).toList();
    requireDistinct(given);
    Candidate latest =
        given.stream()
            .filter(candidate -> Objects.equals(candidate.cluster(), witness.cluster()))
            .max(Comparator.comparingLong(it -> requireNonNull(it.state()).membersVersion()))
            .orElse(witness);
    Members members;
    try (Session session = latest.endpoint().borrow(Watch.NONE)) {
      members = Members.read(session);
    }
    for (Candidate candidate : given) {
      if (members.all().stream().noneMatch(it -> it.instance().equals(candidate.instance()))) {
        throw stranger(candidate, witness.describe());
      }
    }
    return new Found(requireNonNull(witness.cluster()), members);
  }

  private List<Candidate> inspectGiven() {
    List<Candidate> given = Parallel.map(endpoints.given(), Candidate::inspect);
    given.forEach(candidate -> inspected.put(candidate.endpoint(), candidate));
    return given;
  }

  private Candidate known(Endpoint given) {
    Candidate candidate = inspected.get(given);
    if (candidate == null || candidate.state() == null) {
      candidate = Candidate.inspect(given);
      inspected.put(given, candidate);
    }
    return candidate;
  }

  /** Whether it is an old primary, whose member has since been pointed at its successor. */
  private boolean isSuperseded(Candidate given, Member member) {
    return endpoints.canFind()
        && !given.endpoint().address().equals(member.address())
        && requireNonNull(given.state()).epoch() < member.leastEpoch();
  }

  private static Optional<Candidate> enrolledIn(List<Candidate> given) {
    requireDistinct(given);
    return given.stream().filter(candidate -> candidate.cluster() != null).findFirst();
  }

  private static void enrol(Endpoint endpoint, UUID cluster, Members members) {
    try (Session session = endpoint.borrow(Watch.NONE)) {
      MapStore.enrol(session, cluster, members);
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

  private static ClusterException stranger(Candidate candidate, String member) {
    String relation =
        candidate.cluster() == null
            ? " is not a member of the cluster of "
            : " belongs to another cluster than ";
    return new ClusterException(candidate.describe() + relation + member);
  }
}
