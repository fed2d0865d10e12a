package io.shardsmith.spring;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.transaction.autoconfigure.TransactionAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Makes beans of each {@code @ShardedDatabase} in the application's packages, of its repositories,
 * and of a transaction manager for it.
 *
 * <p>It comes after the other transaction managers, which would give way to this one. Then
 * {@code @Transactional} would silently leave their work outside any transaction.
 */
@AutoConfiguration(
    before = TransactionAutoConfiguration.class,
    afterName = {
      "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration",
      "org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration",
      "org.springframework.boot.transaction.jta.autoconfigure.JtaAutoConfiguration"
    })
@Import(DatabaseRegistrar.class)
public final class ShardsmithAutoConfiguration {
  @Bean
  ShardsmithExceptionTranslator shardsmithExceptionTranslator() {
    return new ShardsmithExceptionTranslator();
  }
}
