package io.shardsmith.spring;

import io.shardsmith.framework.PropertyReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Optional;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Reads properties by Spring Boot's rules. */
record EnvironmentReader(Environment environment) implements PropertyReader {
  @Override
  public <T> Optional<T> get(String name, Class<T> type) {
    return Optional.ofNullable(
        Binder.get(environment)
            .bind(ConfigurationPropertyName.adapt(name, '.'), Bindable.of(type))
            .orElse(null));
  }

  @Override
  public Collection<String> names() {
    var names = new ArrayList<String>();
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
      if (source instanceof IterableConfigurationPropertySource listed
          && !(source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource)) {
        listed.forEach(name -> names.add(name.toString()));
      }
    }
    return names;
  }
}
