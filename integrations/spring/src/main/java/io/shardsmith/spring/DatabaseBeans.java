package io.shardsmith.spring;

import io.shardsmith.framework.DatabaseCustomizer;
import io.shardsmith.framework.DatabaseProperties;
import io.shardsmith.framework.DatabaseType;
import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.Database;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.transaction.autoconfigure.TransactionManagerCustomizers;
import org.springframework.core.ResolvableType;
import org.springframework.dao.support.PersistenceExceptionTranslationInterceptor;

/** Defines one database's beans. Each has the database's name as its qualifier. */
final class DatabaseBeans<D extends Database> {
  private final DefaultListableBeanFactory factory;
  private final DatabaseType<D> type;

  DatabaseBeans(DefaultListableBeanFactory factory, DatabaseType<D> type) {
    this.factory = factory;
    this.type = type;
  }

  void register(DatabaseProperties properties) {
    String prefix = "shardsmith." + type.name();
    String[] declared = factory.getBeanNamesForType(type.type(), true, false);
    if (declared.length == 0) {
      define(prefix, ResolvableType.forClass(type.type()), () -> open(prefix, properties));
    }
    // Spring closes a database after the beans that depend on it.
    String[] database = declared.length == 0 ? new String[] {prefix} : declared;
    for (Method accessor : type.accessors()) {
      define(
          prefix + "." + accessor.getName(),
          ResolvableType.forMethodReturnType(accessor, type.type()),
          () -> translating(accessor),
          database);
    }
    define(
        prefix + ".transaction-manager",
        ResolvableType.forClass(ShardsmithTransactionManager.class),
        this::transactionManager,
        database);
  }

  private D open(String bean, DatabaseProperties properties) {
    var customizers = new ArrayList<DatabaseCustomizer>();
    for (CallListener listener : used(CallListener.class, bean)) {
      customizers.add((_, config) -> config.withListener(listener));
    }
    customizers.addAll(used(DatabaseCustomizer.class, bean));
    return properties.open(type.type(), type::open, customizers);
  }

  /** The beans of a type, which are then closed after {@code user}. */
  private <T> List<T> used(Class<T> kind, String user) {
    for (String name : factory.getBeanNamesForType(kind)) {
      factory.registerDependentBean(name, user);
    }
    return factory.getBeanProvider(kind).orderedStream().toList();
  }

  private Object translating(Method accessor) {
    var proxy = new ProxyFactory();
    proxy.setTarget(DatabaseType.get(accessor, factory.getBean(type.type())));
    proxy.addInterface(accessor.getReturnType());
    var translation =
        new PersistenceExceptionTranslationInterceptor(new ShardsmithExceptionTranslator());
    translation.setAlwaysTranslate(true);
    proxy.addAdvice(translation);
    return proxy.getProxy(type.type().getClassLoader());
  }

  private ShardsmithTransactionManager transactionManager() {
    var manager = new ShardsmithTransactionManager(factory.getBean(type.type()));
    factory
        .getBeanProvider(TransactionManagerCustomizers.class)
        .ifAvailable(customizers -> customizers.customize(manager));
    return manager;
  }

  private void define(String name, ResolvableType kind, Supplier<?> make, String... dependsOn) {
    var definition = new RootBeanDefinition(kind.toClass());
    definition.setTargetType(kind);
    definition.setInstanceSupplier(make);
    definition.setDependsOn(dependsOn);
    definition.addQualifier(new AutowireCandidateQualifier(Qualifier.class, type.name()));
    factory.registerBeanDefinition(name, definition);
  }
}
