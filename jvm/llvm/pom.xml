<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.milestone</groupId>
    <artifactId>milestone</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>milestone-llvm</artifactId>
  <description>LLVM IR and the host compiler, through JavaCPP and JNI.</description>

  <dependencies>
    <dependency>
      <groupId>dev.milestone</groupId>
      <artifactId>milestone-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>llvm</artifactId>
      <version>${llvm.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- Only the glue: a second libLLVM in the compiler's process corrupts the IR. -->
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <outputDirectory>${milestone.home}/lib/milestone/native</outputDirectory>
              <markersDirectory>${milestone.root}/build/unpacked</markersDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.bytedeco</groupId>
                  <artifactId>javacpp</artifactId>
                  <version>${javacpp.version}</version>
                  <classifier>linux-x86_64</classifier>
                  <includes>**/libjnijavacpp.so</includes>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
                  </fileMappers>
                </artifactItem>
                <artifactItem>
                  <groupId>org.bytedeco</groupId>
                  <artifactId>llvm</artifactId>
                  <version>${llvm.version}</version>
                  <classifier>linux-x86_64</classifier>
                  <includes>**/libjniLLVM.so</includes>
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
