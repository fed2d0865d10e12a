package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.plan.method.RepositoryPlan;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.TypeNames;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the classes of one database's repositories. */
public final class RepositoryWriter {
  private final GeneratedNames names;

  public RepositoryWriter(GeneratedNames names) {
    this.names = names;
  }

  public TypeSpec write(RepositoryPlan repository) {
    ClassName name = names.repository(repository.type());
    TypeName implemented = TypeNames.of(repository.type());
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addJavadoc("Runs the methods of {@link $T}, each on its proved route.\n", implemented)
            .addModifiers(Modifier.FINAL)
            .addSuperinterface(implemented);
    var members = new ClassMembers(name, repository.memberNames());
    var mappers = new MapperCode(names, members);
    List<MethodSpec> methods =
        repository.methods().stream()
            .map(method -> new MethodWriter(names, members, mappers, method).write())
            .toList();
    return members.addTo(type, methods).build();
  }
}
