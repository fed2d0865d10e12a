package io.shardsmith.micronaut;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import io.shardsmith.processor.ShardsmithProcessor;
import org.junit.jupiter.api.Test;

class UninterceptedTest {
  @Test
  void aTransactionOnARepositoryOrADatabaseDoesNotCompile() {
    String source =
        """
        package example;

        import io.shardsmith.annotations.*;

        @ShardedDatabase(entities = Shop.Customer.class)
        interface Shop extends io.shardsmith.runtime.Database {
          @Table("customer") record Customer(@Id @ShardKey long id) {}

          @Repository interface Customers {
            @Insert void add(Customer customer);

            @jakarta.transaction.Transactional
            default void addTwo() {}
          }

          Customers customers();

          @io.shardsmith.micronaut.ShardedTransaction
          default void sell() {}
        }
        """;

    Compilation result =
        Compiler.javac()
            .withProcessors(new ShardsmithProcessor())
            .compile(JavaFileObjects.forSourceString("example.Shop", source));

    assertThat(result).hadErrorCount(2);
    assertThat(result).hadErrorContaining("Customers.addTwo: @Transactional has no effect");
    assertThat(result).hadErrorContaining("Shop.sell: @ShardedTransaction has no effect");
  }
}
