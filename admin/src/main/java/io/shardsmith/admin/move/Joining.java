package io.shardsmith.admin.move;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.MigrationHistory;
import io.shardsmith.admin.move.dialect.Definition;
import io.shardsmith.admin.move.dialect.LiveTable;
import io.shardsmith.admin.move.dialect.Rows;
import io.shardsmith.admin.move.dialect.Selection;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.EpochChange;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.SchemaCreation;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.replication.ReplicaLog;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a blank database an active member that owns nothing. Every step can be repeated. */
final class Joining {
  /** What the new node takes from the catalog, besides the replicated tables and the map. */
  private static final Set<String> INHERITED =
      Set.of(
          "shardsmith_object",
          "shardsmith_model",
          "shardsmith_global_index",
          "shardsmith_id",
          MigrationHistory.TABLE);

  /** These are about one node's own past. */
  private static final Pattern NOT_INHERITED = Pattern.compile("(?i)shardsmith_(move_|fence)");

  private final AdminCluster cluster;
  private final Endpoint endpoint;
  private final Roster roster;
  private final Node catalog;

  Joining(AdminCluster cluster, Endpoint endpoint) {
    this.cluster = cluster;
    this.endpoint = endpoint;
    this.roster = new Roster(cluster);
    this.catalog = cluster.catalog();
  }

  int run(@Nullable String directAddress) {
    Member member;
    try (var _ = NamedLocks.take(catalog.endpoint(), SchemaCreation.LOCK)) {
      Optional<Member> known = findMember();
      member = known.orElseGet(() -> enlist(directAddress));
      if (!member.isActive()) {
        try (Session joiner = endpoint.borrow(Watch.NONE)) {
          MapStore.enrol(
              joiner, requireNonNull(catalog.run(MapStore::state).cluster()), roster.read());
        }
        known.ifPresent(_ -> copySchema());
        copyRows(member);
        report("making it a member");
        Members now = roster.read();
        Roster.requireStill(now, member);
        roster.publish(now.with(member.withState(Member.State.ACTIVE)));
      }
      Members members = roster.read();
      roster.publish(members);
      Roster.store(endpoint, members);
    }
    cluster.refresh();
    cluster.catchUp(Site.nodeOf(cluster, member.number()), catalog.run(ReplicaLog::applied));
    return member.number();
  }

  /** Runs before anything is written, so that a wrong URL leaves no trace in its database. */
  Optional<Member> findMember() {
    return on(this::findMember);
  }

  private Optional<Member> findMember(Session joiner) {
    NodeState state = SystemTables.existIn(joiner) ? MapStore.findState(joiner).orElse(null) : null;
    Optional<Member> known =
        roster.read().all().stream()
            .filter(it -> state != null && it.instance().equals(state.instance()))
            .findFirst();
    if (known.isEmpty()) {
      if (state != null && state.cluster() != null) {
        throw refusal("belongs to another cluster");
      }
      for (LiveTable table : LiveTable.readAll(joiner).values()) {
        if (!isSystem(table.id())
            && !table.id().equals(MigrationHistory.TABLE)
            && Selection.whole(table).exists(joiner)) {
          throw refusal("already has rows in table " + table.id() + "; give a blank database");
        }
      }
    } else if (known.get().state() == Member.State.REMOVED) {
      throw refusal("was " + known.get().name() + ", which was removed; give a blank database");
    } else if (known.get().isActive()
        && !NamedLocks.reachSameDatabase(
            Site.nodeOf(cluster, known.get().number()).endpoint(), endpoint)) {
      throw refusal("is a copy of " + known.get().name() + "; give a blank database");
    }
    return known;
  }

  /** The schema comes first, so that a database which cannot hold it never becomes a member. */
  private Member enlist(@Nullable String directAddress) {
    UUID instance;
    try (Session joiner = endpoint.borrow(Watch.NONE)) {
      Rows.of(cluster.vendor().dialect())
          .findObstacle(joiner, List.copyOf(catalog.run(LiveTable::readAll).values()))
          .ifPresent(obstacle -> {
            throw refusal("cannot be filled: " + obstacle);
          });
      SystemTables.create(joiner);
      instance = MapStore.state(joiner).instance();
    }
    if (directAddress != null) {
      try (Endpoint direct = cluster.connect("the direct address", directAddress)) {
        if (!NamedLocks.reachSameDatabase(endpoint, direct)) {
          throw refusal("is not the database at the direct address " + directAddress);
        }
      }
    }
    copySchema();
    Members members = roster.read();
    Member member =
        Member.of(members.all().getLast().number() + 1, instance, endpoint.address(), false)
            .withAddresses(endpoint.address(), directAddress)
            .withState(Member.State.JOINING);
    roster.publish(members.with(member));
    return member;
  }

  private void copySchema() {
    report("creating the schema");
    Set<String> present = on(LiveTable::readAll).keySet();
    Predicate<Definition> wanted =
        it ->
            !NOT_INHERITED.matcher(it.ddl()).find()
                && (!isSystem(it.table()) || present.contains(it.table()));
    catalog.use(from -> NodeCopy.schema(from, endpoint, wanted));
    NodeSchema copied = on(NodeSchema::read);
    catalog
        .run(NodeSchema::read)
        .tables()
        .forEach((name, table) -> {
          NodeSchema.LiveTable copy = copied.tables().get(name);
          // H2 lists views too, which have no indexes.
          if (!isSystem(name)
              && !table.indexes().isEmpty()
              && (copy == null || !copy.columns().equals(table.columns()))) {
            throw refusal(
                "has table %s with other columns, or another collation, than %s"
                    .formatted(name, catalog.name()));
          }
        });
  }

  /** The snapshot holds the replicated tables together with their place in the log. */
  private void copyRows(Member member) {
    var names = new HashSet<>(INHERITED);
    List<Table> replicated = cluster.readModel().replicated();
    replicated.forEach(table -> names.add(table.name()));
    if (!replicated.isEmpty()) {
      report("waiting until clients keep the replicated log");
      cluster.pause(Leases.LONGEST);
    }
    Map<String, List<Range<Integer>>> map = Preflight.ownRanges(cluster);
    Rows rows = Rows.of(cluster.vendor().dialect());
    try (Session snapshot = catalog.endpoint().borrow(Watch.NONE);
        Session joiner = endpoint.borrow(Watch.NONE)) {
      rows.beginSnapshot(snapshot);
      rows.beginUnguarded(joiner);
      joiner.update(
          BoundSql.system(
              "update shardsmith_replica set applied = ?", ReplicaLog.applied(snapshot)));
      List<Selection> tables = NodeCopy.tables(snapshot, table -> names.contains(table.id()));
      long total = tables.stream().mapToLong(it -> it.count(snapshot)).sum();
      rows.delete(joiner, tables);
      rows.copy(
          snapshot,
          joiner,
          tables,
          new Pace(cluster, task("copying replicated tables"), 0, total, Throttle.NONE));
      map.forEach((group, ranges) -> MapStore.assign(joiner, group, ranges));
      // This locks the node's row, and no move reaches a node before it has heard that it is
      // active.
      MapStore.raiseEpoch(joiner, EpochChange.NOTICE);
      Roster.requireStill(Members.read(joiner), member);
      joiner.commit();
    }
  }

  private <R> R on(Function<Session, R> work) {
    try (Session joiner = endpoint.borrow(Watch.NONE)) {
      return work.apply(joiner);
    }
  }

  /** Not the entries of an index, which come and go with the model. */
  private static boolean isSystem(String table) {
    return table.startsWith("shardsmith_") && !table.startsWith("shardsmith_index_");
  }

  private void report(String step) {
    cluster.progress().update(task(step), 0, 0);
  }

  private static String task(String step) {
    return "the new node: " + step;
  }

  private ClusterException refusal(String problem) {
    return new ClusterException(endpoint.address() + " " + problem);
  }
}
