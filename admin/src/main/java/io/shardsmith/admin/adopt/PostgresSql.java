package io.shardsmith.admin.adopt;

import io.shardsmith.admin.adopt.Migration.Phase;
import io.shardsmith.admin.adopt.PlainTable.PlainIndex;
import io.shardsmith.admin.adopt.PlainTable.Reference;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** PostgreSQL builds and checks under weak locks, and takes a strong one only to switch over. */
final class PostgresSql extends PlainSql {
  private static final String HERE =
      "(select oid from pg_namespace where nspname = current_schema())";

  PostgresSql(Vendor vendor) {
    super(vendor);
  }

  @Override
  String columnsQuery() {
    return """
    select c.relname, c.relkind = 'p', a.attname,
      case when a.attidentity = 'a' then 'IDENTITY_ALWAYS' when a.attidentity = 'd' then 'IDENTITY'
        when pg_get_expr(d.adbin, d.adrelid) like '%nextval(%' then 'SEQUENCE' else 'NONE' end,
      false, coalesce(' collate ' || quote_ident(nullif(l.collname, 'default')), ''), '', ''
    from pg_class c
    join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
    left join pg_attrdef d on d.adrelid = c.oid and d.adnum = a.attnum
    left join pg_collation l on l.oid = a.attcollation
    where c.relkind in ('r', 'p') and c.relnamespace = {here} order by a.attnum\
    """
        .replace("{here}", HERE);
  }

  @Override
  String indexesQuery() {
    return """
    select c.relname, i.relname, x.indisunique, x.indisprimary, k.conname, coalesce(a.attname, '')
    from pg_index x
    join pg_class c on c.oid = x.indrelid
    join pg_class i on i.oid = x.indexrelid
    left join pg_constraint k on k.conindid = i.oid and k.contype in ('p', 'u')
    cross join generate_series(0, x.indnkeyatts - 1) as place
    left join pg_attribute a on a.attrelid = c.oid and a.attnum = x.indkey[place]
    where x.indisvalid and c.relnamespace = %s order by place\
    """
        .formatted(HERE);
  }

  @Override
  String referencesQuery() {
    return """
    select k.conname, %s, a.attname, %s, b.attname,
      coalesce(substring(replace(pg_get_constraintdef(k.oid), ' NOT VALID', '')
        from ' (?:MATCH FULL|ON UPDATE|ON DELETE|DEFERRABLE).*$'), '')
    from pg_constraint k
    join pg_class c on c.oid = k.conrelid
    join pg_class t on t.oid = k.confrelid
    cross join generate_subscripts(k.conkey, 1) as place
    join pg_attribute a on a.attrelid = c.oid and a.attnum = k.conkey[place]
    join pg_attribute b on b.attrelid = t.oid and b.attnum = k.confkey[place]
    where k.contype = 'f' and %s in (c.relnamespace, t.relnamespace)
    order by c.relname, k.conname, place\
    """
        .formatted(qualified("c"), qualified("t"), HERE);
  }

  @Override
  String triggersQuery() {
    return "select tgname, relname from pg_trigger join pg_class c on c.oid = tgrelid"
        + " where not tgisinternal and relnamespace = "
        + HERE;
  }

  @Override
  String bytewise() {
    return " collate \"C\"";
  }

  @Override
  String retype(PlainTable table, String column, String type) {
    return alter(table.name(), "alter column " + name(column) + " type " + type);
  }

  /** A valid check spares {@code set not null} its scan under the table's lock. */
  @Override
  List<String> requireValue(PlainTable table, String column, String type) {
    return Stream.of(
            "drop constraint if exists shardsmith_filled,"
                + " add constraint shardsmith_filled check (%s is not null) not valid",
            "validate constraint shardsmith_filled",
            "alter column %s set not null",
            "drop constraint shardsmith_filled")
        .map(change -> alter(table.name(), change.replace("%s", name(column))))
        .toList();
  }

  @Override
  String inBatches(PlainTable table, String update) {
    return """
    do $$
    declare
      shardsmith_low %1$s.%2$s%%type := (select %2$s from %1$s order by 1 limit 1);
      shardsmith_high %1$s.%2$s%%type;
    begin
      while shardsmith_low is not null loop
        shardsmith_high := (select * from (
          select %2$s from %1$s where %2$s >= shardsmith_low order by 1 limit %3$d) batch
          order by 1 desc limit 1);
        %4$s
          and %2$s between shardsmith_low and shardsmith_high;
        commit;
        shardsmith_low := (select %2$s from %1$s where %2$s > shardsmith_high order by 1 limit 1);
      end loop;
    end $$\
    """
        .formatted(
            name(table.name()), name(table.primaryKeyColumns().getFirst()), FILLED_AT_ONCE, update);
  }

  /** An attempt that failed leaves an invalid index of that name. */
  @Override
  List<String> createIndex(String name, String ddl) {
    return List.of(
        "drop index concurrently if exists " + name(name),
        ddl.replaceFirst(" index ", " index concurrently "));
  }

  @Override
  void replacePrimaryKey(Migration migration, PlainTable table, List<String> columns) {
    String index = Names.of("key", table.name());
    if (!table.indexes().containsKey(index)) {
      migration.add(
          Phase.INDEXES, createIndex(index, indexDdl(index, table.name(), true, names(columns))));
    }
    Optional<String> old = table.primaryKey().map(PlainIndex::constraint).map(this::exact);
    migration.add(
        Phase.PRIMARY_KEYS,
        alter(
            table.name(),
            "%sadd constraint %s primary key using index %s"
                .formatted(
                    old.map(it -> "drop constraint " + it + ", ").orElse(""),
                    old.orElse(name(table.name() + "_pkey")),
                    index)));
  }

  /** It refers to the new key's index before that is the primary key, which frees the old one. */
  @Override
  void replaceReference(Migration migration, Reference old, Reference wider) {
    migration.add(
        Phase.REFERENCES_TO_INDEXES,
        List.of(
            alter(old.table(), drop(old) + ", " + add(wider) + " not valid"),
            alter(old.table(), "validate constraint " + exact(wider.exactName()))));
  }

  @Override
  String hiddenToken() {
    return "not null default " + TokenWriter.UNSET;
  }

  @Override
  String ignoringCase(String column) {
    return "lower(" + name(column) + " collate \"default\")";
  }

  private static String qualified(String table) {
    return "case when %1$s.relnamespace = %2$s then '' else %1$s.relnamespace::regnamespace || '.' end || %1$s.relname"
        .formatted(table, HERE);
  }
}
