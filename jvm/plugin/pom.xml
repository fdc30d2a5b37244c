<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.milestone</groupId>
    <artifactId>milestone</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>milestone-plugin</artifactId>
  <description>What the compiler calls: chooses a plan and reports it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.milestone</groupId>
      <artifactId>milestone-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.milestone</groupId>
      <artifactId>milestone-llvm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.milestone</groupId>
      <artifactId>milestone-inference</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
