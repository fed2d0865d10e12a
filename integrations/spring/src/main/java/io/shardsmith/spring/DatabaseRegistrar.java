package io.shardsmith.spring;

import static java.util.Objects.requireNonNull;

import io.shardsmith.framework.DatabaseProperties;
import io.shardsmith.framework.DatabaseType;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.spi.GeneratedDatabase;
import java.util.Comparator;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.util.ClassUtils;

/** Finds the application's databases, by the classes that the processor generated for them. */
final class DatabaseRegistrar implements ImportBeanDefinitionRegistrar {
  private final DefaultListableBeanFactory factory;
  private final Environment environment;
  private final ResourceLoader resources;

  DatabaseRegistrar(BeanFactory factory, Environment environment, ResourceLoader resources) {
    this.factory = (DefaultListableBeanFactory) factory;
    this.environment = environment;
    this.resources = resources;
  }

  @Override
  public void registerBeanDefinitions(AnnotationMetadata source, BeanDefinitionRegistry registry) {
    List<DatabaseType<?>> types = find();
    var properties = new DatabaseProperties(new EnvironmentReader(environment));
    properties.requireKnown(
        types.stream().<Class<? extends Database>>map(DatabaseType::type).toList());
    types.forEach(type -> new DatabaseBeans<>(factory, type).register(properties));
  }

  private List<DatabaseType<?>> find() {
    if (!AutoConfigurationPackages.has(factory)) {
      return List.of();
    }
    var scanner = new ClassPathScanningCandidateComponentProvider(false, environment);
    scanner.setResourceLoader(resources);
    scanner.addIncludeFilter(new AssignableTypeFilter(GeneratedDatabase.class));
    return AutoConfigurationPackages.get(factory).stream()
        .flatMap(name -> scanner.findCandidateComponents(name).stream())
        .map(found -> requireNonNull(found.getBeanClassName()))
        .distinct()
        .map(name -> ClassUtils.resolveClassName(name, resources.getClassLoader()))
        .<DatabaseType<?>>map(DatabaseType::ofGenerated)
        .sorted(Comparator.comparing(DatabaseType::name))
        .toList();
  }
}
