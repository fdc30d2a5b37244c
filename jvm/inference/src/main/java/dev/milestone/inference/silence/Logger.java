package dev.milestone.inference.silence;

/** The methods that ONNX Runtime calls. Each drops its message. */
public final class Logger {
  private Logger() {}

  public static Logger getLogger(String name) {
    return new Logger();
  }

  public void log(Level level, String message) {}

  public void log(Level level, String message, Throwable cause) {}

  public void warning(String message) {}
}
