package io.shardsmith.processor;

import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.read.DatabaseReader;
import io.shardsmith.processor.write.GeneratedNames;
import java.util.List;
import io.shardsmith.processor.write.Output;
import javax.annotation.processing.ProcessingEnvironment;
import io.shardsmith.processor.read.Reporter;
import io.shardsmith.processor.write.schema.SchemaWriter;
import javax.lang.model.element.TypeElement;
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
    if (reporter.errorCount() > 0) {
      return;
    }
    DatabaseModel database = read.context().database();
    var names = new GeneratedNames(database);
    var output = new Output(environment.getFiler(), database.type(), root);
    new SchemaWriter(database, names, output).write(read.accessors(), List.of());
  }
}
