package io.shardsmith.tests.tenant;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.shardsmith.admin.Admin;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.tenant.Club.Member;
import io.shardsmith.tests.tenant.Club.Post;
import java.sql.Blob;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/** The club on two nodes, with a client, an admin and a look inside. */
record Site(List<TestDatabase> nodes, List<Oracle> insides, Club club, Admin admin) {
  static Site open(Databases databases) {
    List<TestDatabase> nodes = databases.create(2);
    ClusterConfig config = ClusterConfig.ofUrls(Databases.urls(nodes));
    Club club = databases.closeLater(ShardedClub.open(config));
    club.createSchema();
    return new Site(
        nodes,
        nodes.stream().map(databases::oracle).toList(),
        club,
        databases.closeLater(Admin.open(config)));
  }

  /** Each post answers the one before, and the member pins the first. */
  void addMember(String name, int posts) {
    club.rows().put(new Member(name, name + "@example.com", null));
    club.rows()
        .addPosts(
            LongStream.rangeClosed(1, posts)
                .mapToObj(id -> new Post(name, id, id == 1 ? null : id - 1, name + id, "Oslo"))
                .toList());
    club.rows().put(new Member(name, name + "@example.com", 1L));
  }

  void awaitIndexes() {
    Waits.until(
        "the index catches up",
        Duration.ofMinutes(1),
        () -> club.indexLag().get("by_city").pending() == 0);
  }

  void onEach(String statement) {
    insides.forEach(inside -> inside.update(statement));
  }

  /** A table's rows on all nodes, as text in which any stored text can be searched for. */
  List<String> dump(String table) {
    return insides.stream()
        .flatMap(inside -> inside.rows("select * from " + table).stream())
        .map(row -> table + row.stream().map(Site::textOf).toList())
        .toList();
  }

  private static String textOf(Object value) {
    try {
      return switch (value) {
        case byte[] bytes -> new String(bytes, ISO_8859_1);
        case Blob blob -> textOf(blob.getBytes(1, (int) blob.length()));
        case null, default -> String.valueOf(value);
      };
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
