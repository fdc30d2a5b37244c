package dev.milestone.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * A folder with a Spark made of Maven's jars, and a shell in it. There {@code submit} is
 * spark-submit, held to 127.0.0.1, and {@code $JAR} is the installed jar.
 */
final class Site implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("milestone.root"));
  static final Path HOME = Path.of(System.getProperty("milestone.home"));

  /** With a hosts file of its own, a JVM asks no name server. */
  private static final String PRELUDE =
      """
      JAR=$DIST/share/milestone/extras/milestone-spark.jar
      SMALL='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xss1m'
      submit() {
        exec "$JAVA_HOME/bin/java" $SMALL $OPENS -Xmx600m -cp "$SPARK_HOME/jars/*" \\
          "-Djdk.net.hosts.file=$PWD/hosts" "-Djava.io.tmpdir=$PWD/tmp" \\
          org.apache.spark.deploy.SparkSubmit \\
          -c spark.ui.enabled=false -c spark.master.rest.enabled=false \\
          -c spark.driver.host=127.0.0.1 -c spark.driver.bindAddress=127.0.0.1 \\
          -c spark.executor.memory=512m -c "spark.executor.extraJavaOptions=$SMALL \\
            '-Djdk.net.hosts.file=$PWD/hosts' '-Djava.io.tmpdir=$PWD/tmp'" "$@"
      }
      """;

  /** How a script ended. */
  record Ending(int status, String output, String errors) {}

  private final Path folder;
  private final List<Process> started = new ArrayList<>();

  /** JUnit would warn of each one that it had to delete. */
  private final List<Path> links = new ArrayList<>();

  Site(Path folder) throws IOException {
    this.folder = folder;
    Path jars = Files.createDirectories(folder.resolve("spark/jars"));
    Files.createFile(folder.resolve("spark/RELEASE"));
    String classPath = Files.readString(ROOT.resolve("jvm/spark/target/spark.classpath"));
    for (String jar : classPath.strip().split(":", -1)) {
      links.add(Files.createSymbolicLink(jars.resolve(Path.of(jar).getFileName()), Path.of(jar)));
    }
    Files.createDirectory(folder.resolve("tmp"));
    String name = Files.readString(Path.of("/proc/sys/kernel/hostname"));
    Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost " + name);
  }

  /** One script at a time. */
  Process start(String script) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-euc", PRELUDE + script)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("output").toFile())
            .redirectError(folder.resolve("errors").toFile());
    Map<String, String> variables = builder.environment();
    variables.keySet().removeIf(name -> name.matches("(SPARK|HADOOP|YARN|MILESTONE)_.*"));
    variables.put("DIST", HOME.toString());
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("OPENS", JavaModuleOptions.defaultModuleOptions());
    variables.put("SPARK_HOME", folder.resolve("spark").toString());
    variables.put("SPARK_SCALA_VERSION", "2.13");
    variables.put("SPARK_LOCAL_IP", "127.0.0.1");
    variables.put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
    variables.put("SITE", folder.toString());
    Process process = builder.start();
    started.add(process);
    return process;
  }

  Ending await(Process process) throws IOException, InterruptedException {
    assertTrue(process.waitFor(10, TimeUnit.MINUTES), read("errors"));
    return new Ending(process.exitValue(), read("output"), read("errors"));
  }

  Ending run(int status, String script) throws IOException, InterruptedException {
    Ending ending = await(start(script));
    assertEquals(status, ending.status(), ending.errors());
    return ending;
  }

  String read(String file) throws IOException {
    return new String(Files.readAllBytes(folder.resolve(file)), UTF_8);
  }

  /** The first column of each row, sorted. */
  List<String> rows(String database, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(database));
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        rows.add(result.getString(1));
      }
    }
    return rows.stream().sorted().toList();
  }

  @Override
  public void close() throws IOException {
    for (Path link : links) {
      Files.delete(link);
    }
    for (Process process : started) {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
