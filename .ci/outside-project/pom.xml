<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- The projects inherit nothing from this. It only lets them share one run of Maven. -->
  <groupId>com.example</groupId>
  <artifactId>projects</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>readme</module>
    <module>plain</module>
    <module>micronaut</module>
    <module>spring</module>
  </modules>
</project>
