package dev.milestone.lab.format;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A report in Markdown. */
public final class Page {
  private final StringBuilder text = new StringBuilder();

  public void section(String title, String caption, Object body) {
    text.append(format("## %s\n\n%s\n\n%s\n", title, caption, body));
  }

  /** Adds nothing if there are no items. */
  public void list(String title, String caption, List<String> items) {
    if (!items.isEmpty()) {
      section(title, caption, "- " + String.join("\n- ", items) + "\n");
    }
  }

  public static String megabytes(long kilobytes) {
    return Long.toString(Math.round((double) kilobytes * 1024 / 1e6));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  public static String format(String pattern, @Nullable Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  @Override
  public String toString() {
    return text.toString().stripTrailing() + "\n";
  }
}
