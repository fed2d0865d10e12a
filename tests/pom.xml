<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.shardsmith</groupId>
    <artifactId>shardsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shardsmith-tests</artifactId>
  <name>Shardsmith tests</name>
  <description>Whole-product tests on real databases, and the harness that they share with the benchmarks.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- -Donly=chinook compiles and runs just that subpackage. -->
    <only>**</only>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <dependency>
      <groupId>org.mariadb.jdbc</groupId>
      <artifactId>mariadb-java-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>

    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-annotations</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-jooq</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-micrometer</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-messaging</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-admin</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- So that Maven builds the processor first, and compiles the tests again when it changes. -->
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-processor</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>io.shardsmith</groupId>
              <artifactId>shardsmith-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
          <testIncludes>
            <testInclude>io/shardsmith/tests/${only}/**/*.java</testInclude>
          </testIncludes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Most of these tests wait for leases and databases, so more JVMs than cores pay. -->
          <forkCount>3</forkCount>
          <includes>
            <include>io/shardsmith/tests/${only}/**/*Test.java</include>
          </includes>
          <systemPropertyVariables>
            <h2.bindAddress>127.0.0.1</h2.bindAddress>
            <!-- Only tests marked @Execution(CONCURRENT), which mostly wait for leases, overlap. -->
            <junit.jupiter.execution.parallel.enabled>true</junit.jupiter.execution.parallel.enabled>
            <junit.jupiter.execution.parallel.config.strategy>fixed</junit.jupiter.execution.parallel.config.strategy>
            <junit.jupiter.execution.parallel.config.fixed.parallelism>6</junit.jupiter.execution.parallel.config.fixed.parallelism>
            <h2.delayWrongPasswordMin>0</h2.delayWrongPasswordMin>
            <h2.delayWrongPasswordMax>0</h2.delayWrongPasswordMax>
            <junit.jupiter.execution.timeout.default>2m</junit.jupiter.execution.timeout.default>
            <junit.jupiter.execution.timeout.thread.mode.default>separate_thread</junit.jupiter.execution.timeout.thread.mode.default>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
