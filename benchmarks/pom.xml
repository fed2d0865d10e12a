<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.shardsmith</groupId>
    <artifactId>shardsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shardsmith-benchmarks</artifactId>
  <name>Shardsmith benchmarks</name>
  <description>Times Shardsmith beside hand-routed JDBC and ShardingSphere-JDBC.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <exec.skip>false</exec.skip>
    <bench.jvm>-Xms2g -Xmx2g -XX:+UseSerialGC</bench.jvm>
    <bench/>
    <bench.server/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-admin</artifactId>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-messaging</artifactId>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-micrometer</artifactId>
    </dependency>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-tests</artifactId>
    </dependency>
    <!-- So that Maven builds the processor first. -->
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- The modules of 5.5.3 that shard are not in Maven Central. -->
    <dependency>
      <groupId>org.apache.shardingsphere</groupId>
      <artifactId>shardingsphere-jdbc</artifactId>
      <version>5.5.2</version>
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
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <commandlineArgs>${bench.jvm} ${bench.server} -classpath %classpath io.shardsmith.benchmarks.Main ${bench}</commandlineArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>given-server</id>
      <activation>
        <property>
          <name>postgresql.url</name>
        </property>
      </activation>
      <properties>
        <bench.server>-Dpostgresql.url=${postgresql.url}</bench.server>
      </properties>
    </profile>
  </profiles>
</project>
