package io.shardsmith.micronaut;

import io.micronaut.context.BeanContext;
import io.micronaut.core.annotation.AnnotationMetadata;
import io.micronaut.core.annotation.AnnotationValue;
import io.micronaut.core.type.ReturnType;
import io.micronaut.inject.ExecutableMethod;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.TransactionOptions;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.time.Duration;
import java.util.List;

/** What the annotations on one method ask for. */
record TransactionRules(
    String method,
    Database database,
    TxType propagation,
    boolean distributed,
    TransactionOptions options,
    List<Class<?>> dontRollbackOn) {

  static TransactionRules of(ExecutableMethod<?, ?> method, BeanContext beans) {
    String name = method.getDeclaringType().getSimpleName() + "." + method.getMethodName();
    ReturnType<?> result = method.getReturnType();
    if (result.isAsyncOrReactive() || result.isSuspended()) {
      throw new IllegalStateException(
          name
              + " returns before its work is done, and a transaction stays on one thread;"
              + " move the transaction to a method that returns a plain value");
    }
    AnnotationValue<ShardedTransaction> own =
        method.findAnnotation(ShardedTransaction.class).orElseThrow();
    AnnotationMetadata nearest = nearest(method);
    return new TransactionRules(
        name,
        beans.getBean(databaseType(name, own, beans)),
        nearest.enumValue(Transactional.class, TxType.class).orElse(TxType.REQUIRED),
        own.isTrue("distributed"),
        options(own),
        List.of(nearest.classValues(Transactional.class, "dontRollbackOn")));
  }

  /** Checked exceptions roll back too, as in Micronaut Data, so {@code rollbackOn} adds nothing. */
  boolean rollsBackOn(Throwable failure) {
    return dontRollbackOn.stream().noneMatch(type -> type.isInstance(failure));
  }

  /**
   * Micronaut merges a method's values with its class's, so SUPPORTS there would win over REQUIRED.
   */
  private static AnnotationMetadata nearest(ExecutableMethod<?, ?> method) {
    AnnotationMetadata own = method.getAnnotationMetadata().getDeclaredMetadata();
    return own.hasStereotype(ShardedTransaction.class) ? own : method.getAnnotationMetadata();
  }

  private static Class<? extends Database> databaseType(
      String method, AnnotationValue<ShardedTransaction> own, BeanContext beans) {
    Class<?> named = own.classValue("database").orElse(Database.class);
    if (named != Database.class) {
      return named.asSubclass(Database.class);
    }
    List<Class<? extends Database>> types = DatabaseBeans.typesIn(beans);
    if (types.size() != 1) {
      throw new IllegalStateException(
          "%s must name its database with @ShardedTransaction(database = ...); there are %s"
              .formatted(method, types.stream().map(Class::getSimpleName).sorted().toList()));
    }
    return types.getFirst();
  }

  private static TransactionOptions options(AnnotationValue<ShardedTransaction> own) {
    int seconds = own.intValue("timeoutSeconds").orElse(0);
    return new TransactionOptions(
        own.enumValue("isolation", Isolation.class).orElse(Isolation.READ_COMMITTED),
        own.isTrue("readOnly"),
        seconds == 0 ? null : Duration.ofSeconds(seconds),
        own.intValue("retries").orElse(0));
  }
}
