package io.shardsmith.processor.write.schema;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.model.Accessor;
import io.shardsmith.processor.model.Channel;
import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.write.GeneratedNames;
import io.shardsmith.processor.write.TypeNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the factory from which Micronaut's processor makes beans, in its next round. */
public final class MicronautFactoryWriter {
  private static final String MICRONAUT = "io.micronaut.context.annotation";
  private static final ClassName SINGLETON = ClassName.get("jakarta.inject", "Singleton");
  private static final ClassName NAMED = ClassName.get("jakarta.inject", "Named");
  private static final ClassName OPENER =
      ClassName.get("io.shardsmith.micronaut", "DatabaseOpener");

  private final GeneratedNames names;
  private final ClassName database;
  private final NameAllocator methods = new NameAllocator();

  public MicronautFactoryWriter(DatabaseModel model, GeneratedNames names) {
    this.names = names;
    this.database = TypeNames.raw(model.type());
  }

  public TypeSpec write(List<Accessor> accessors, List<Channel> channels) {
    TypeSpec.Builder factory =
        TypeSpec.classBuilder(names.helper("Beans"))
            .addJavadoc("Makes {@link $T} and its repositories Micronaut beans.\n", database)
            .addAnnotation(ClassName.get(MICRONAUT, "Factory"))
            .addModifiers(Modifier.FINAL)
            .addMethod(database())
            .addMethod(config());
    // Several accessors can give one type, which must be one bean.
    Map<TypeName, String> parts = new LinkedHashMap<>();
    accessors.forEach(it -> parts.putIfAbsent(TypeNames.raw(it.repository()), it.name()));
    channels.forEach(it -> parts.put(ChannelWriter.apiOf(it), it.accessors().getFirst()));
    parts.forEach((type, accessor) ->
        factory.addMethod(
            part(accessor, type).addStatement("return database.$N()", accessor).build()));
    return factory.build();
  }

  /** Opened at start-up, so that a cluster that does not fit stops the application there. */
  private MethodSpec database() {
    return MethodSpec.methodBuilder(methods.newName("database"))
        .addAnnotation(ClassName.get(MICRONAUT, "Context"))
        .addAnnotation(
            AnnotationSpec.builder(ClassName.get(MICRONAUT, "Bean"))
                .addMember("preDestroy", "$S", "close")
                .build())
        .addAnnotation(named())
        .returns(database)
        .addParameter(OPENER, "opener")
        .addStatement("return opener.open($T.class, $T::open)", database, names.database())
        .build();
  }

  private MethodSpec config() {
    return part("config", TypeNames.runtime("ClusterConfig"))
        .addParameter(OPENER, "opener")
        .addStatement("return opener.configOf($T.class)", database)
        .build();
  }

  private MethodSpec.Builder part(String name, TypeName type) {
    return MethodSpec.methodBuilder(methods.newName(name))
        .addAnnotation(SINGLETON)
        .addAnnotation(named())
        .returns(type)
        .addParameter(database, "database");
  }

  private AnnotationSpec named() {
    return AnnotationSpec.builder(NAMED).addMember("value", "$S", database.simpleName()).build();
  }
}
