package io.shardsmith.processor.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;

/** Writes a model of any size: groups of five tables, and ten different methods for each table. */
final class LargeModel {
  private static final int GROUP_SIZE = 5;

  private static final String IMPORTS =
      """
      package large;

      import io.shardsmith.annotations.*;
      import io.shardsmith.runtime.*;
      import java.math.BigDecimal;
      import java.time.Instant;
      import java.util.*;
      import org.jspecify.annotations.Nullable;

      """;

  private static final String ENTITY =
      """
      @Table("t#") COLOCATE
      @LocalIndex({"ownerId", "createdAt desc"})
      public record E#(@ShardKey long ownerId, @Id long id, GLOBAL String name, Status status,
          @Column(precision = 12, scale = 2) BigDecimal total, Instant createdAt,
          @Nullable String note, int quantity) {}
      """;

  private static final String REPOSITORY =
      """
      @Repository
      public interface R# {
        record Total(Status status, long n, @Nullable BigDecimal total) {}

        @Insert void add(E# row);
        @Update void save(E# row);
        @Find Optional<E#> get(long ownerId, long id);

        @Query("select * from t# where owner_id = :ownerId order by created_at desc limit :n")
        List<E#> latest(long ownerId, int n);

        @Query("select * from t# where owner_id in (:owners) and status = :status")
        List<E#> ofOwners(List<Long> owners, Status status);

        @Query("select a.* from t# a join tROOT r on r.owner_id = a.owner_id where r.name = :name")
        List<E#> byName(String name);

        @Query("select count(*) from t# a where owner_id = :ownerId and exists"
            + " (select 1 from tROOT r where r.owner_id = a.owner_id and r.total > a.total)")
        long outdone(long ownerId);

        @Query("update t# set quantity = quantity + :n where owner_id = :ownerId and id = :id")
        int raise(long ownerId, long id, int n);

        @ScatterGather
        @Query("select * from t# where total > :floor order by total desc, id limit 10")
        List<E#> top(BigDecimal floor);

        @ScatterGather
        @Query("select status, count(*) as n, sum(total) as total from t# group by status")
        List<Total> totals();
      }
      """;

  private LargeModel() {}

  static void write(Path folder, int entities) throws IOException {
    Files.createDirectories(folder);
    var listed = new StringJoiner(", ");
    var accessors = new StringBuilder();
    for (int i = 0; i < entities; i++) {
      int root = i - i % GROUP_SIZE;
      String entity =
          ENTITY
              .replace("COLOCATE", i == root ? "" : "@Colocate(E" + root + ".class)")
              .replace("GLOBAL", i == root ? "@GlobalIndex(unique = true)" : "");
      write(folder, "E" + i, entity.replace("#", Integer.toString(i)));
      write(
          folder,
          "R" + i,
          REPOSITORY.replace("#", Integer.toString(i)).replace("ROOT", Integer.toString(root)));
      listed.add("E" + i + ".class");
      accessors.append("  R" + i + " r" + i + "();\n");
    }
    write(folder, "Status", "public enum Status { OPEN, CLOSED }\n");
    write(
        folder,
        "Large",
        "@ShardedDatabase(entities = {%s})\npublic interface Large extends Database {\n%s}\n"
            .formatted(listed, accessors));
  }

  private static void write(Path folder, String name, String body) throws IOException {
    Files.writeString(folder.resolve(name + ".java"), IMPORTS + body);
  }
}
