<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would be imported with it. -->
  <groupId>io.shardsmith</groupId>
  <artifactId>shardsmith-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Shardsmith BOM</name>
  <description>Keeps Shardsmith's artifacts at one version.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The Shardsmith maintainers</name>
    </developer>
  </developers>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-admin</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-annotations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-jooq</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-messaging</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-framework</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-micronaut</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.shardsmith</groupId>
        <artifactId>shardsmith-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
