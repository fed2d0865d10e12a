package io.shardsmith.processor.read.entity;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.check.change.Varying;
import io.shardsmith.processor.check.schema.EntityFindings;
import io.shardsmith.processor.check.schema.KeyRules;
import io.shardsmith.processor.check.schema.NameRules;
import io.shardsmith.processor.check.schema.SaltFindings;
import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.ForeignKey;
import io.shardsmith.processor.model.GlobalIndex;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.Reporter;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the indexes and foreign keys of one entity, and so finishes its table. */
final class ConstraintReader {
  /** MariaDB's limit, which counts the primary key and an index for each foreign key. */
  private static final int MAX_INDEXES = 64;

  private static final Pattern DIRECTION = Pattern.compile("(?i)\\s(asc|desc)$");

  private final Reporter reporter;
  private final Namespace namespace;
  private final Drafts drafts;
  private final Draft draft;
  private final List<List<Column>> foldedTerms = new ArrayList<>();

  ConstraintReader(Reporter reporter, Namespace namespace, Drafts drafts, Draft draft) {
    this.reporter = reporter;
    this.namespace = namespace;
    this.drafts = drafts;
    this.draft = draft;
  }

  Table read() {
    // Terms and references turn their columns into keys, so local indexes come last.
    List<GlobalIndex> global = each(io.shardsmith.annotations.GlobalIndex.class, this::global);
    List<ForeignKey> foreign = each(io.shardsmith.annotations.ForeignKey.class, this::foreign);
    List<LocalIndex> local =
        new ArrayList<>(each(io.shardsmith.annotations.LocalIndex.class, this::local));
    draft.routedId().flatMap(id -> indexFor(List.of(id), local)).ifPresent(local::add);
    foldedTerms.forEach(term -> indexFor(term, local).ifPresent(local::add));
    int indexes = 1 + global.size() + foreign.size() + local.size();
    if (indexes > MAX_INDEXES) {
      reporter.report(
          EntityFindings.tooMany("keys and indexes", indexes, MAX_INDEXES), draft.element);
    }
    var table =
        new Table(
            draft.table,
            drafts.distributionOf(draft),
            List.copyOf(draft.columns.values()),
            draft.primaryKey,
            local,
            global,
            foreign);
    Varying.defaultsOfEntities(table).stream()
        .filter(column -> !Varying.canBeOverwritten(column, table))
        .findFirst()
        .ifPresent(column ->
            reporter.report(EntityFindings.defaultDiffersByCopy(column.name()), draft.element));
    return table;
  }

  private <T> List<T> each(
      Class<? extends Annotation> annotation, Function<Annotated, Optional<T>> reader) {
    return draft.uses(annotation).stream().map(reader).flatMap(Optional::stream).toList();
  }

  private Optional<GlobalIndex> global(Annotated use) {
    if (draft.isReplicated()) {
      return refuse(EntityFindings.globalIndexOnReplicated(), use);
    }
    List<Column> term =
        columns(use, "value", use.strings("value")).stream().map(draft::useAsKey).toList();
    if (term.isEmpty()) {
      return Optional.empty();
    }
    for (Column column : term) {
      if (!column.inRecord()) {
        return refuse(EntityFindings.extraColumnInTerm(column.name()), use);
      }
    }
    String name = indexName(use, draft.table + "_by_" + joined(term));
    if (use.get("ignoreCase", Boolean.class)) {
      Optional<Finding> unfoldable =
          use.get("eventual", Boolean.class)
              ? Optional.of(EntityFindings.eventualIgnoringCase())
              : KeyRules.caseInsensitive(term);
      if (unfoldable.isPresent()) {
        return refuse(unfoldable.get(), use);
      }
      foldedTerms.add(term);
      term = term.stream().map(draft::useFolded).toList();
    }
    var index = new GlobalIndex(name, term, use.get("unique", Boolean.class));
    return checked(index, name, KeyRules.globalIndex(index), use)
        .flatMap(valid -> EventualReader.read(valid, use, draft, reporter));
  }

  private Optional<LocalIndex> local(Annotated use) {
    List<String> written = use.strings("value").stream().map(String::strip).toList();
    List<String> columns =
        columns(
            use,
            "value",
            written.stream().map(part -> DIRECTION.matcher(part).replaceFirst("")).toList());
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    List<LocalIndex.Part> parts = new ArrayList<>();
    var usualName = new StringBuilder(draft.table);
    for (int i = 0; i < columns.size(); i++) {
      boolean descending = !written.isEmpty() && isDescending(written.get(i));
      parts.add(new LocalIndex.Part(draft.column(columns.get(i)), descending));
      usualName.append('_').append(columns.get(i)).append(descending ? "_desc" : "");
    }
    boolean unique = use.get("unique", Boolean.class);
    Optional<String> where = new ColumnReader(reporter).fragment(use, "where");
    where
        .flatMap(condition -> ConditionChecker.check(draft, condition))
        .ifPresent(finding -> reporter.report(finding, use, "where"));
    where.ifPresent(condition ->
        usualName.append('_').append(NameRules.hash(condition.replaceAll("\\s+", " "))));
    String name = indexName(use, usualName + (unique ? "_key" : "_idx"));
    var index = new LocalIndex(name, parts, unique, where);
    return checked(index, name, KeyRules.localIndex(index, draft.table, draft.shardKey), use);
  }

  /** A routed id, or the exact text of a case-insensitive term, needs an index on its node. */
  private Optional<LocalIndex> indexFor(List<Column> columns, List<LocalIndex> declared) {
    if (declared.stream()
        .anyMatch(index ->
            index.where().isEmpty() && Collections.indexOfSubList(index.columns(), columns) == 0)) {
      return Optional.empty();
    }
    String name = NameRules.derived(draft.table + "_" + joined(columns) + "_idx");
    namespace
        .claim(name, "the index on " + joined(columns) + " of " + draft.name())
        .ifPresent(finding -> reporter.report(finding, draft.element));
    return Optional.of(
        new LocalIndex(
            name,
            columns.stream().map(column -> new LocalIndex.Part(column, false)).toList(),
            false,
            Optional.empty()));
  }

  private Optional<ForeignKey> foreign(Annotated use) {
    Draft target = drafts.namedBy(use).orElse(null);
    if (target == null) {
      return Optional.empty();
    }
    List<String> written = use.strings("components");
    boolean onRecord = use.element().equals(draft.element);
    List<String> names =
        onRecord && written.isEmpty() && !draft.isReplicated()
            ? draft.shardKey.stream().map(Column::name).toList()
            : columns(use, "components", written);
    if (names.isEmpty()) {
      return Optional.empty();
    }
    boolean impliesKey = !onRecord && target.primaryKey.size() > 1 && !target.isReplicated();
    List<Column> columns =
        Stream.concat(
                impliesKey ? draft.shardKey.stream() : Stream.empty(),
                names.stream().map(draft::useAsKey))
            .distinct()
            .toList();
    String name =
        NameRules.derived(draft.table + "_" + joined(columns) + "_" + target.table + "_fk");
    var key = new ForeignKey(name, columns, target.table, target.primaryKey);
    return checked(
        key,
        name,
        KeyRules.foreignKey(
            key, draft.table, drafts.distributionOf(draft), drafts.distributionOf(target)),
        use);
  }

  /** The columns that an annotation is about; none after an error. */
  private List<String> columns(Annotated use, String attribute, List<String> written) {
    boolean onRecord = use.element().equals(draft.element);
    if (onRecord == written.isEmpty()) {
      String annotation = use.simpleName();
      reporter.report(
          onRecord
              ? EntityFindings.noComponents(annotation)
              : EntityFindings.componentsOnComponent(annotation),
          use,
          attribute);
      return List.of();
    }
    List<String> columns = new ArrayList<>();
    for (String name : onRecord ? written : List.of(use.element().getSimpleName().toString())) {
      Optional<String> column = draft.columnNamed(name.strip());
      if (column.isEmpty() || columns.contains(column.get())) {
        reporter.report(
            column.isEmpty()
                ? EntityFindings.unknownComponent(name, draft.name(), draft.choices())
                : EntityFindings.namedTwice(name),
            use,
            attribute);
        return List.of();
      }
      columns.add(column.get());
    }
    return columns;
  }

  private <T> Optional<T> checked(T value, String name, Optional<Finding> broken, Annotated use) {
    Optional<Finding> finding =
        broken
            .or(() -> NameRules.index(name))
            .or(() -> namespace.claim(name, "a @" + use.simpleName() + " of " + draft.name()));
    return finding.isPresent() ? refuse(finding.get(), use) : Optional.of(value);
  }

  private <T> Optional<T> refuse(Finding finding, Annotated use) {
    reporter.report(
        SaltFindings.explained(finding, draft.table, drafts.distributionOf(draft)), use);
    return Optional.empty();
  }

  private static boolean isDescending(String part) {
    Matcher direction = DIRECTION.matcher(part);
    return direction.find() && direction.group(1).equalsIgnoreCase("desc");
  }

  private static String indexName(Annotated use, String usual) {
    String stated = Names.fold(use.string("name"));
    return stated.isEmpty() ? NameRules.derived(usual) : stated;
  }

  private static String joined(List<Column> columns) {
    return columns.stream().map(Column::name).collect(joining("_"));
  }
}
