<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.milestone</groupId>
    <artifactId>milestone</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>milestone-cli</artifactId>
  <description>The milestone command, and the tests that drive the whole product.</description>

  <dependencies>
    <dependency>
      <groupId>dev.milestone</groupId>
      <artifactId>milestone-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.milestone</groupId>
      <artifactId>milestone-lab</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.milestone</groupId>
      <artifactId>milestone-training</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- Every jar's manifest names its dependencies by these file names. -->
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${milestone.home}/lib/milestone/jars</outputDirectory>
              <includeScope>runtime</includeScope>
              <stripVersion>true</stripVersion>
            </configuration>
          </execution>
          <execution>
            <!-- They would unpack these into /tmp at each start, where a kill leaves them. -->
            <id>native-libraries</id>
            <phase>package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${milestone.home}/lib/milestone/native</outputDirectory>
              <markersDirectory>${milestone.root}/build/unpacked</markersDirectory>
              <includeArtifactIds>sqlite-jdbc,jline-native</includeArtifactIds>
              <includes>**/Linux/x86_64/*.so</includes>
              <fileMappers>
                <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
              </fileMappers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
