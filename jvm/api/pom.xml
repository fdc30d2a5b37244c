<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.milestone</groupId>
    <artifactId>milestone</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>milestone-api</artifactId>
  <description>The Java API: graphs, features, scores, an environment and searches.</description>

  <dependencies>
    <dependency>
      <groupId>dev.milestone</groupId>
      <artifactId>milestone-lab</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
