<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.shardsmith</groupId>
    <artifactId>shardsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shardsmith-messaging</artifactId>
  <name>Shardsmith messaging</name>
  <description>Messages and sagas: work on several keys that survives any crash.</description>

  <dependencies>
    <dependency>
      <groupId>io.shardsmith</groupId>
      <artifactId>shardsmith-runtime</artifactId>
    </dependency>
  </dependencies>
</project>
