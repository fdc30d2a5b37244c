package dev.milestone.spark;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkConf;

/** The driver: {@code spark-submit milestone-spark.jar}, with the options of explore after it. */
public final class SparkExplore {
  private static final String IN_FLIGHT = "spark.milestone.tasksInFlight";

  private SparkExplore() {}

  public static void main(String[] args) throws URISyntaxException {
    Path jar =
        Path.of(SparkExplore.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path home = jar.resolveSibling("../../..").normalize();
    if (!Files.exists(home.resolve(Installed.COMMAND_JAR))) {
      fail(jar + " is outside an installation; submit the one in share/milestone/extras");
    }
    // Each task is a job, and Spark says twenty lines about each.
    SparkConf conf =
        new SparkConf().setIfMissing("spark.log.level", "WARN").setAppName("milestone explore");
    String inFlight = conf.get(IN_FLIGHT, "256");
    if (!inFlight.matches("[1-9]\\d{0,3}")) {
      fail(IN_FLIGHT + " is " + inFlight + "; give a number from 1 to 9999");
    }
    Installed milestone = Installed.at(home);
    int status;
    try (Cluster cluster = new Cluster(conf, milestone)) {
      status = milestone.explore(args, Integer.parseInt(inFlight), cluster::run);
    }
    System.exit(status);
  }

  private static void fail(String message) {
    System.err.println("milestone: error: " + message);
    System.exit(1);
  }
}
