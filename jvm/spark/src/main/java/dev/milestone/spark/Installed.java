package dev.milestone.spark;

import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * This machine's Milestone, in a class loader that sees nothing of Spark. Each keeps its own Gson,
 * SLF4J, JLine and Commons, and only the JDK's types pass between them.
 */
record Installed(Path home, Fingerprint fingerprint, ClassLoader loader) {
  static final String COMMAND_JAR = "lib/milestone/jars/milestone-cli.jar";
  private static final String LAB_JAR = "lib/milestone/jars/milestone-lab.jar";

  /** A JVM lets only one class loader have a native library. */
  private static final Map<Path, Installed> LOADED = new ConcurrentHashMap<>();

  static Installed at(Path home) {
    return LOADED.computeIfAbsent(home, Installed::load);
  }

  private static Installed load(Path home) {
    // As bin/milestone sets them.
    System.setProperty("milestone.home", home.toString());
    for (String property : List.of("org.sqlite.lib.path", "library.jline.path")) {
      System.setProperty(property, home.resolve("lib/milestone/native").toString());
    }
    try {
      // Their manifests name the other jars.
      URL[] jars = {
        home.resolve(LAB_JAR).toUri().toURL(), home.resolve(COMMAND_JAR).toUri().toURL()
      };
      ClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
      return new Installed(home, Fingerprint.of(home), loader);
    } catch (MalformedURLException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Runs {@code milestone explore} with its tasks on the cluster, and returns its exit status. */
  int explore(String[] args, int inFlight, BiFunction<String, byte[], byte[]> cluster) {
    ClassLoader spark = Thread.currentThread().getContextClassLoader();
    BiFunction<String, byte[], byte[]> outside =
        (unit, parcel) -> within(spark, () -> cluster.apply(unit, parcel));
    Class<?>[] types = {String[].class, int.class, BiFunction.class};
    return (int) call("dev.milestone.cli.ClusterEntry", "explore", types, args, inFlight, outside);
  }

  /** Runs a task. Its failure is a {@link CompletionException}. */
  byte[] answer(byte[] parcel) {
    Class<?>[] types = {byte[].class};
    return (byte[]) call("dev.milestone.lab.labels.Parcel", "answer", types, (Object) parcel);
  }

  private Object call(String owner, String method, Class<?>[] types, Object... arguments) {
    return within(
        loader,
        () -> {
          try {
            return loader.loadClass(owner).getMethod(method, types).invoke(null, arguments);
          } catch (InvocationTargetException failure) {
            Throwable cause = Objects.requireNonNull(failure.getCause());
            throw new CompletionException(
                Objects.requireNonNullElse(cause.getMessage(), cause.toString()), cause);
          } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(
                home + " lacks " + owner + "; install Milestone again", failure);
          }
        });
  }

  /** Libraries on both sides find their services through the thread's loader. */
  private static <T> T within(ClassLoader loader, Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
