package io.shardsmith.admin.analyze;

import io.shardsmith.admin.KeyCandidate;
import io.shardsmith.admin.KeyCandidate.Verdict;
import io.shardsmith.admin.Status.Size;
import io.shardsmith.admin.analyze.Roles.Role;
import io.shardsmith.admin.shape.ColumnShape;
import io.shardsmith.admin.shape.TableShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One table, with its columns ranked as keys.
 *
 * @param ranked those that spread the rows poorly come last; otherwise the role decides, since a
 *     row's own id always spreads best and keeps nothing together
 */
record Survey(TableShape shape, Size size, int sampled, List<Ranked> ranked) {
  private static final Comparator<Ranked> BEST_FIRST =
      Comparator.comparing(Ranked::isPoor)
          .thenComparing(Ranked::role)
          .thenComparing(it -> it.candidate().verdict())
          .thenComparingDouble(it -> it.candidate().topShare());

  record Ranked(ColumnShape column, Role role, KeyCandidate candidate) {
    boolean isPoor() {
      return candidate.verdict() == Verdict.POOR;
    }
  }

  static Survey of(TableShape shape, Size listed, Sampler sampler, Roles roles, int nodes) {
    List<ColumnShape> columns = shape.columns().stream().filter(Roles::canBeKey).toList();
    if (columns.isEmpty()) {
      return new Survey(shape, listed, 0, List.of());
    }
    Sampler.Sample sample =
        sampler.draw(shape, listed.rows(), columns.stream().map(KeyPath::own).toList());
    Size size = listed.estimated() ? new Size(sample.rows(), true, listed.bytes()) : listed;
    Values clock =
        Roles.birthOf(shape)
            .or(() -> columns.stream().filter(ColumnShape::autoIncrement).findFirst())
            .map(column -> sample.columns().get(columns.indexOf(column)))
            .orElse(null);
    var ranked = new ArrayList<Ranked>();
    for (int i = 0; i < columns.size(); i++) {
      ColumnShape column = columns.get(i);
      Values values = sample.columns().get(i);
      if (values.fitsKeys()) {
        KeyCandidate candidate =
            new Spread(values, nodes)
                .judge(KeyPath.own(column), shape.isUnique(column), size.rows(), clock);
        ranked.add(new Ranked(column, roles.of(shape, column), candidate));
      }
    }
    ranked.sort(BEST_FIRST);
    return new Survey(shape, size, sample.columns().getFirst().size(), List.copyOf(ranked));
  }

  String name() {
    return shape.name();
  }

  Optional<Ranked> rankOf(ColumnShape column) {
    return ranked.stream().filter(it -> it.column().equals(column)).findFirst();
  }

  /** Whether every row that was sampled has a value there. */
  boolean isFilled(ColumnShape column) {
    return !column.nullable()
        || rankOf(column).filter(it -> it.candidate().nullShare() == 0).isPresent();
  }
}
