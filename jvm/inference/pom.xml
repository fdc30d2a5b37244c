<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.milestone</groupId>
    <artifactId>milestone</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>milestone-inference</artifactId>
  <description>The embedding and the policy on ONNX Runtime.</description>

  <dependencies>
    <dependency>
      <groupId>dev.milestone</groupId>
      <artifactId>milestone-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
      <version>${onnxruntime.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- Unpacked once, so that a compile writes no temporary file. -->
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <outputDirectory>${milestone.home}/lib/milestone/native</outputDirectory>
              <markersDirectory>${milestone.root}/build/unpacked</markersDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>com.microsoft.onnxruntime</groupId>
                  <artifactId>onnxruntime</artifactId>
                  <version>${onnxruntime.version}</version>
                  <includes>**/linux-x64/*.so</includes>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
