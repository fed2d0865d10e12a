package io.shardsmith.admin.tenant;

import io.shardsmith.admin.TenantKey;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.TypedKey;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.shape.Shapes;
import io.shardsmith.admin.shape.TableShape;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.cluster.ShardMap;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/**
 * One key, and where its rows can be.
 *
 * @param tables those of its group
 */
record Tenant(Vendor vendor, TypedKey typed, List<Table> tables, List<GlobalIndex> indexes) {
  static Tenant of(AdminCluster cluster, TenantKey key) {
    StoredModel model = cluster.readModel();
    TypedKey typed = TypedKey.read(model, key);
    String group = typed.group().name();
    return new Tenant(
        cluster.vendor(),
        typed,
        model.sharded().stream().filter(table -> isIn(group, table)).toList(),
        model.indexes().stream().filter(index -> isIn(group, index.table())).toList());
  }

  String group() {
    return typed.group().name();
  }

  Range<Group> tokens() {
    return typed.tokens();
  }

  /** One, unless the key is salted. */
  List<Owner> owners(ShardMap map) {
    return LongStream.rangeClosed(tokens().first(), tokens().last())
        .mapToObj(map.group(group())::ownerOf)
        .distinct()
        .sorted(Owner.IN_NODE_ORDER)
        .toList();
  }

  /** A statement that is limited to the key's rows of a table, or to their eventual entries. */
  BoundSql limit(String statement, Table table) {
    List<Column> columns = table.shardKey().subList(0, typed.group().keyParts());
    return BoundSql.of(
        vendor, out -> typed.key().writeEquals(out.text(statement + " where "), vendor, columns));
  }

  /** The condition that a column holds a token of the key. */
  BoundSql hasToken(String column) {
    return BoundSql.system(column + " between ? and ?", tokens().first(), tokens().last());
  }

  /** The live form of each of {@link #tables}, in their order. */
  List<TableShape> shapes(Session session) {
    List<String> names = tables.stream().map(Table::name).toList();
    List<TableShape> live =
        Shapes.read(session, name -> names.contains(name.toLowerCase(Locale.ROOT)));
    return names.stream()
        .map(name ->
            live.stream()
                .filter(shape -> shape.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new ClusterException(session.node() + " has no table " + name)))
        .toList();
  }

  private static boolean isIn(String group, Table table) {
    return table.group() != null && table.group().name().equals(group);
  }
}
