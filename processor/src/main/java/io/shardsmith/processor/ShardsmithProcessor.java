package io.shardsmith.processor;

import com.google.auto.service.AutoService;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.processor.check.schema.DatabaseFindings;
import io.shardsmith.processor.read.Reporter;
import io.shardsmith.processor.read.UnresolvedTypeException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Compiles each {@code @ShardedDatabase} in the first round that has all of the types it uses. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("io.shardsmith.annotations.*")
public final class ShardsmithProcessor extends AbstractProcessor {

  /** A database by name, since elements do not outlive their round. */
  private record Root(Optional<String> module, String name) {}

  private final List<Root> waiting = new ArrayList<>();
  private final Set<String> sourceTypes = new HashSet<>();

  /** For the service loader. */
  public ShardsmithProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  // No other processor needs these annotations, and -Xlint warns unless one claims them.
  @SuppressWarnings("DoNotClaimAnnotations")
  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    ElementFilter.typesIn(round.getRootElements())
        .forEach(type -> sourceTypes.add(type.getQualifiedName().toString()));
    List<TypeElement> roots = new ArrayList<>(waiting.stream().map(this::find).toList());
    waiting.clear();
    roots.addAll(ElementFilter.typesIn(round.getElementsAnnotatedWith(ShardedDatabase.class)));
    roots.forEach(root -> compile(root, round));
    return true;
  }

  private void compile(TypeElement root, RoundEnvironment round) {
    var reporter = new Reporter(sourceTypes);
    try {
      new DatabaseCompiler(processingEnv, reporter).compile(root);
    } catch (UnresolvedTypeException e) {
      if (!round.processingOver()) {
        waiting.add(nameOf(root));
        return;
      }
      // Another error may have stopped the processor that would have generated the type.
      if (!round.errorRaised()) {
        reporter.report(DatabaseFindings.unresolved(String.valueOf(e.getMessage())), root);
      }
    } catch (UncheckedIOException e) {
      reporter.report(DatabaseFindings.cannotWrite(String.valueOf(e.getMessage())), root);
    } catch (RuntimeException | StackOverflowError e) {
      var trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      reporter.report(DatabaseFindings.internalError(trace.toString().strip()), root);
    }
    reporter.printTo(processingEnv.getMessager());
  }

  private Root nameOf(TypeElement root) {
    return new Root(
        Optional.ofNullable(processingEnv.getElementUtils().getModuleOf(root))
            .filter(module -> !module.isUnnamed())
            .map(module -> module.getQualifiedName().toString()),
        root.getQualifiedName().toString());
  }

  private TypeElement find(Root root) {
    Elements elements = processingEnv.getElementUtils();
    return root.module()
        .map(module -> elements.getTypeElement(elements.getModuleElement(module), root.name()))
        .orElseGet(() -> elements.getTypeElement(root.name()));
  }
}
