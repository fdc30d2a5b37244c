package dev.milestone.inference;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The process's one ONNX Runtime: silent, without telemetry, and loaded from the installation. */
public final class OnnxLibraries {
  /** The version of the C API that the Java classes of ONNX Runtime 1.22 ask for. */
  private static final int API_VERSION = 14;

  private static @Nullable OrtEnvironment environment;

  private OnnxLibraries() {}

  /** Does now what the first model would have to wait for. */
  public static void load() {
    environment();
  }

  static synchronized OrtEnvironment environment() {
    if (environment == null) {
      Path folder = Installation.current().nativeLibraries().toAbsolutePath();
      try {
        System.load(folder + "/libonnxruntime.so");
        System.load(folder + "/libonnxruntime4j_jni.so");
        markLoaded();
        environment =
            OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL, "milestone");
        environment.setTelemetry(false);
      } catch (UnsatisfiedLinkError | ReflectiveOperationException | OrtException failure) {
        throw new MilestoneException(
            "cannot load ONNX Runtime from "
                + folder
                + " ("
                + failure
                + "); build or install Milestone again",
            failure);
      }
    }
    return environment;
  }

  /**
   * Does the part of OnnxRuntime.init that matters. The rest always makes a temporary folder, which
   * is slow, fails where none can be made, and stays behind when the JVM is never shut down.
   */
  private static void markLoaded() throws ReflectiveOperationException {
    Class<?> loader = Class.forName("ai.onnxruntime.OnnxRuntime");
    Method api = loader.getDeclaredMethod("initialiseAPIBase", int.class);
    api.setAccessible(true);
    set(loader, "ortApiHandle", api.invoke(null, API_VERSION));
    set(loader, "loaded", true);
  }

  private static void set(Class<?> owner, String name, Object value)
      throws ReflectiveOperationException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    field.set(null, value);
  }
}
