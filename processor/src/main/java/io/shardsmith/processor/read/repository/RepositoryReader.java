package io.shardsmith.processor.read.repository;

import io.shardsmith.annotations.Cached;
import io.shardsmith.annotations.ChangeKey;
import io.shardsmith.annotations.CrossShardJoin;
import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Eventual;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.FromReplica;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.Unchecked;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.processor.plan.method.MethodPlan;
import io.shardsmith.processor.plan.method.Operation.EntityWrite.Kind;
import io.shardsmith.processor.plan.method.RepositoryPlan;
import io.shardsmith.processor.read.Annotated;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.ReadContext;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Reads the repositories of one database. */
public final class RepositoryReader {
  /** Keeps a repository's class within the 65,535 constants that a class file can hold. */
  private static final int MAX_METHODS = 1000;

  private static final List<Class<? extends Annotation>> OPERATIONS =
      List.of(
          Query.class,
          Find.class,
          Insert.class,
          Update.class,
          Upsert.class,
          Delete.class,
          ChangeKey.class);
  private static final List<Class<? extends Annotation>> MODIFIERS =
      List.of(
          Unchecked.class,
          ScatterGather.class,
          CrossShardJoin.class,
          Cached.class,
          Eventual.class,
          FromReplica.class);

  private final ReadContext context;
  private final EntityWriteReader writes;
  private final QueryReader queries;

  public RepositoryReader(ReadContext context) {
    this.context = context;
    this.writes = new EntityWriteReader(context);
    this.queries = new QueryReader(context);
  }

  /** Reports at most one error for each method, and leaves the methods with errors out. */
  public RepositoryPlan read(TypeElement repository) {
    var hierarchy = new Hierarchy(repository, context.elements(), context.types());
    List<MethodPlan> plans = new ArrayList<>();
    for (List<ExecutableElement> declarations : hierarchy.methods()) {
      try {
        choose(declarations).ifPresent(method -> plans.add(plan(repository, method)));
      } catch (Refusal refusal) {
        refusal.reportTo(
            context.reporter(), Declaration.labelOf(repository, declarations.getFirst()));
      }
    }
    if (plans.size() > MAX_METHODS) {
      context.reporter().report(MethodFindings.tooManyMethods(MAX_METHODS), repository);
    }
    if (repository.getModifiers().contains(Modifier.SEALED)) {
      context.reporter().report(MethodFindings.sealed(), repository);
    }
    return new RepositoryPlan(JavaTypes.of(repository), plans, hierarchy.memberNames());
  }

  /** Of the declarations of one signature, the one to implement, if any is abstract. */
  private static Optional<ExecutableElement> choose(List<ExecutableElement> declarations) {
    List<ExecutableElement> open = new ArrayList<>();
    for (ExecutableElement method : declarations) {
      if (method.getModifiers().contains(Modifier.ABSTRACT)) {
        open.add(method);
        continue;
      }
      for (var annotation :
          present(method, Stream.concat(OPERATIONS.stream(), MODIFIERS.stream()))) {
        throw new Refusal(MethodFindings.annotatedBody(annotation), method);
      }
    }
    List<ExecutableElement> annotated =
        open.stream().filter(method -> !present(method, OPERATIONS.stream()).isEmpty()).toList();
    if (annotated.size() > 1) {
      throw new Refusal(
          MethodFindings.inheritedTwice(
              annotated.stream().map(m -> Hierarchy.ownerOf(m).getSimpleName()).toList()),
          annotated.get(1));
    }
    return Stream.concat(annotated.stream(), open.stream()).findFirst();
  }

  private MethodPlan plan(TypeElement repository, ExecutableElement element) {
    var method = Declaration.of(repository, element, context.types());
    List<Class<? extends Annotation>> operations = present(element, OPERATIONS.stream());
    if (operations.size() != 1) {
      throw method.refuse(
          operations.isEmpty()
              ? MethodFindings.noOperation()
              : MethodFindings.conflict(operations.get(0), operations.get(1)));
    }
    if (!element.getTypeParameters().isEmpty()) {
      throw method.refuse(MethodFindings.genericMethod());
    }
    Class<? extends Annotation> operation = operations.getFirst();
    checkModifiers(method, operation);
    if (operation == Query.class) {
      return method.planned(queries.query(method));
    }
    if (operation == Find.class) {
      return method.planned(queries.find(method));
    }
    if (operation == ChangeKey.class) {
      return method.planned(new KeyChangeReader(context).read(method));
    }
    Kind kind = Kind.valueOf(operation.getSimpleName().toUpperCase(Locale.ROOT));
    return method.planned(writes.read(method, kind));
  }

  private static void checkModifiers(Declaration method, Class<? extends Annotation> operation) {
    List<Class<? extends Annotation>> modifiers = present(method.element(), MODIFIERS.stream());
    if (modifiers.isEmpty()) {
      return;
    }
    boolean unchecked = modifiers.getFirst() == Unchecked.class;
    if (operation != Query.class && (operation != Find.class || unchecked)) {
      throw method.refuse(MethodFindings.conflict(operation, modifiers.getFirst()));
    }
    if (unchecked && modifiers.size() > 1) {
      throw method.refuse(MethodFindings.conflict(Unchecked.class, modifiers.get(1)));
    }
  }

  private static List<Class<? extends Annotation>> present(
      Element method, Stream<Class<? extends Annotation>> annotations) {
    return annotations.filter(annotation -> Annotated.has(method, annotation)).toList();
  }
}
