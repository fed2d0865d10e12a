package io.shardsmith.micronaut;

import io.micronaut.aop.InterceptPhase;
import io.micronaut.aop.InterceptorBean;
import io.micronaut.aop.MethodInterceptor;
import io.micronaut.aop.MethodInvocationContext;
import io.micronaut.context.BeanContext;
import io.micronaut.core.util.ExceptionUtils;
import io.micronaut.inject.ExecutableMethod;
import io.shardsmith.runtime.Transactions.Work;
import io.shardsmith.runtime.spi.ManagedTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.InvalidTransactionException;
import jakarta.transaction.TransactionRequiredException;
import jakarta.transaction.TransactionalException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs annotated methods as the bodies of transactions. */
@Singleton
@InterceptorBean(ShardedTransaction.class)
final class TransactionInterceptor implements MethodInterceptor<Object, Object> {
  /** Two beans can inherit one method, and give it different rules. */
  private record Site(Class<?> bean, ExecutableMethod<?, ?> method) {}

  /** A method's result, or an exception that is thrown only once the transaction has committed. */
  private record Outcome(@Nullable Object result, @Nullable Throwable failure) {}

  private final BeanContext beans;
  private final Map<Site, TransactionRules> rulesBySite = new ConcurrentHashMap<>();

  TransactionInterceptor(BeanContext beans) {
    this.beans = beans;
  }

  @Override
  public int getOrder() {
    return InterceptPhase.TRANSACTION.getPosition();
  }

  @Override
  public @Nullable Object intercept(MethodInvocationContext<Object, Object> call) {
    TransactionRules rules = rulesOf(call);
    Optional<ManagedTransaction> outer = ManagedTransaction.current(rules.database());
    return switch (rules.propagation()) {
      case REQUIRED -> inTransaction(rules, call);
      case REQUIRES_NEW -> outside(outer, () -> inTransaction(rules, call));
      case SUPPORTS -> outer.isPresent() ? inTransaction(rules, call) : call.proceed();
      case NOT_SUPPORTED -> outside(outer, call::proceed);
      case MANDATORY -> {
        if (outer.isEmpty()) {
          String problem = rules.method() + " must be called in a transaction";
          throw new TransactionalException(problem, new TransactionRequiredException(problem));
        }
        yield inTransaction(rules, call);
      }
      case NEVER -> {
        if (outer.isPresent()) {
          String problem = rules.method() + " must not be called in a transaction";
          throw new TransactionalException(problem, new InvalidTransactionException(problem));
        }
        yield call.proceed();
      }
    };
  }

  private TransactionRules rulesOf(MethodInvocationContext<Object, Object> call) {
    var site = new Site(call.getTarget().getClass(), call.getExecutableMethod());
    TransactionRules rules = rulesBySite.get(site);
    // Not computeIfAbsent: finding the database can make beans, which can call such methods.
    if (rules == null) {
      rules = TransactionRules.of(site.method(), beans);
      rulesBySite.put(site, rules);
    }
    return rules;
  }

  private @Nullable Object inTransaction(
      TransactionRules rules, MethodInvocationContext<Object, Object> call) {
    Work<Outcome, RuntimeException> body = () -> attempt(rules, call);
    Outcome outcome =
        rules.distributed()
            ? rules.database().inDistributedTransaction(rules.options(), body)
            : rules.database().inTransaction(rules.options(), body);
    return outcome.failure() == null
        ? outcome.result()
        : ExceptionUtils.sneakyThrow(outcome.failure());
  }

  private Outcome attempt(TransactionRules rules, MethodInvocationContext<Object, Object> call) {
    try {
      // From this interceptor on, so that a retry passes through the later ones again.
      return new Outcome(call.proceed(this), null);
    } catch (Throwable e) {
      if (rules.rollsBackOn(e)) {
        throw e;
      }
      return new Outcome(null, e);
    }
  }

  private static @Nullable Object outside(
      Optional<ManagedTransaction> outer, Supplier<@Nullable Object> work) {
    outer.ifPresent(ManagedTransaction::suspend);
    try {
      return work.get();
    } finally {
      outer.ifPresent(ManagedTransaction::resume);
    }
  }
}
