package io.shardsmith.runtime.merge;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.spi.merge.CallerKey;
import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.SqlWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sort fields of one call, as further columns of its statement and as keys before the query's
 * own. It writes itself as those columns.
 */
record CallerOrder(List<Keyset.Key> keys) implements Fragment {
  static CallerOrder of(Merge.CallerSorted merge, Call call) {
    MergeDialect dialect = call.dialect();
    var keys = new ArrayList<Keyset.Key>();
    for (CallerKey field : fields(merge, call.arguments())) {
      SortKey.Nulls nulls = field.nulls();
      if (nulls != SortKey.Nulls.DEFAULT && !dialect.placesNulls()) {
        var order =
            new SortKey(
                merge.width() + keys.size() + 1,
                nulls == SortKey.Nulls.FIRST,
                SortKey.Nulls.DEFAULT,
                false);
        keys.add(new Keyset.Key(order, enclosed("(", field.value(), " is null)"), false));
        nulls = SortKey.Nulls.DEFAULT;
      }
      boolean cut =
          field.mayBeLong() && merge.own() instanceof Merge.Paged && dialect.sortsByPrefix();
      Fragment value =
          cut ? enclosed("left(", field.value(), ", " + CallerKey.SHORT + ")") : field.value();
      var order = new SortKey(merge.width() + keys.size() + 1, field.descending(), nulls, false);
      keys.add(new Keyset.Key(order, value, merge.mayBeNull() || field.nullable()));
    }
    return new CallerOrder(keys);
  }

  static List<CallerKey> fields(Merge.CallerSorted merge, @Nullable Object[] arguments) {
    return List.of((CallerKey[]) requireNonNull(arguments[merge.fields()]));
  }

  private static Fragment enclosed(String before, Fragment value, String after) {
    return out -> {
      value.writeTo(out.text(before));
      out.text(after);
    };
  }

  /** An ordered merge with these keys before its own. */
  Merge.Ordered before(Merge.Ordered own) {
    Stream<SortKey> all = Stream.concat(keys.stream().map(Keyset.Key::order), own.keys().stream());
    return new Merge.Ordered(own.sql(), own.width() + keys.size(), all.toList(), own.slice());
  }

  @Override
  public void writeTo(SqlWriter out) {
    keys.forEach(key -> key.expression().writeTo(out.text(", ")));
  }
}
