<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.milestone</groupId>
    <artifactId>milestone</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>milestone-lab</artifactId>
  <description>Corpus, database, exploration, benchmarks and campaigns.</description>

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
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.50.3.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.1</version>
    </dependency>
  </dependencies>
</project>
