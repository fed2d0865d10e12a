package io.shardsmith.processor;

import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.method.MethodPlan;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.plan.method.RepositoryPlan;
import io.shardsmith.processor.read.DatabaseReader;
import io.shardsmith.processor.read.Reporter;
import io.shardsmith.processor.read.UninterceptedTypes;
import io.shardsmith.processor.read.repository.Libraries;
import io.shardsmith.processor.read.repository.RepositoryReader;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.Output;
import io.shardsmith.processor.write.report.RoutingReport;
import io.shardsmith.processor.write.repository.JooqTablesWriter;
import io.shardsmith.processor.write.repository.RepositoryWriter;
import io.shardsmith.processor.write.schema.CitusProbes;
import io.shardsmith.processor.write.schema.MicronautFactoryWriter;
import io.shardsmith.processor.write.schema.SchemaWriter;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/** Takes one {@code @ShardedDatabase} through the stages. Nothing is written if any check fails. */
final class DatabaseCompiler {
  private final ProcessingEnvironment environment;
  private final Reporter reporter;

  DatabaseCompiler(ProcessingEnvironment environment, Reporter reporter) {
    this.environment = environment;
    this.reporter = reporter;
  }

  void compile(TypeElement root) {
    DatabaseReader.Result read =
        new DatabaseReader(environment.getElementUtils(), environment.getTypeUtils(), reporter)
            .read(root)
            .orElse(null);
    if (read == null) {
      return;
    }
    var reader = new RepositoryReader(read.context());
    List<RepositoryPlan> repositories = read.repositories().stream().map(reader::read).toList();
    Elements elements = environment.getElementUtils();
    boolean micronaut = Libraries.hasMicronautIntegration(elements);
    if (micronaut) {
      UninterceptedTypes.check(root, elements, reporter);
      read.repositories().forEach(type -> UninterceptedTypes.check(type, elements, reporter));
    }
    if (reporter.errorCount() > 0) {
      return;
    }
    DatabaseModel database = read.context().database();
    var names = new GeneratedNames(database);
    var output = new Output(environment.getFiler(), database.type(), root);
    if (Libraries.hasJooqIntegration(elements)) {
      output.source(new JooqTablesWriter(database, names).write());
    }
    new SchemaWriter(database, names, output)
        .write(read.accessors(), read.channels(), modeSensitive(repositories));
    output.source(CitusProbes.holder(names, repositories));
    repositories.stream().map(new RepositoryWriter(names)::write).forEach(output::source);
    if (micronaut) {
      output.source(
          new MicronautFactoryWriter(database, names).write(read.accessors(), read.channels()));
    }
    RoutingReport.of(database, repositories).writeTo(output);
  }

  private static List<String> modeSensitive(List<RepositoryPlan> repositories) {
    return repositories.stream()
        .flatMap(repository -> repository.methods().stream())
        .filter(method ->
            method.operation() instanceof Operation.Checked checked
                && checked.plan().has(Plan.Flag.DEPENDS_ON_SQL_MODE))
        .map(MethodPlan::label)
        .toList();
  }
}
