package dev.milestone.lab.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Leads a build that names clang or GCC itself, as a toolchain file does, to our compiler. */
public final class StandIns {
  /** The folder of those named gcc, g++, cc and c++, within an installation. */
  static final String GCC = "lib/milestone/stand-ins/gcc";

  private StandIns() {}

  /** The search path, with our compilers first. */
  static String path(Path home, Toolchain toolchain) {
    return folders(home, toolchain) + ":" + inherited();
  }

  /** What goes before the search path. Our compilers take the name clang only from clang 19. */
  public static String folders(Path home, Toolchain toolchain) {
    if (toolchain == Toolchain.GCC) {
      return home.resolve(GCC) + ":" + home.resolve("bin");
    }
    Path standIns = home.resolve("lib/milestone/stand-ins");
    String plain = isClang19(inherited()) ? ":" + standIns.resolve("plain") : "";
    // A shared folder such as /usr/bin must keep its place, or the build would get other tools.
    Path bin = home.resolve("bin");
    boolean isFound =
        Objects.equals(find("milestone-cc", inherited()), find("milestone-cc", bin.toString()));
    return standIns.resolve("versioned") + plain + (isFound ? "" : ":" + bin);
  }

  private static String inherited() {
    return System.getenv().getOrDefault("PATH", "/usr/bin:/bin");
  }

  /** A value for CC. Make splits one at spaces, so such a path is left to the search path. */
  static String nameOf(Path compiler) {
    return (compiler.toString().matches("[\\w/.+-]+") ? compiler : compiler.getFileName())
        .toString();
  }

  private static boolean isClang19(String path) {
    Path clang = find("clang", path);
    return clang != null && clang.equals(find("clang-19", path));
  }

  private static @Nullable Path find(String name, String path) {
    for (String folder : path.split(":", -1)) {
      try {
        Path file = Path.of(folder, name).toRealPath();
        if (!file.getFileName().toString().startsWith("ccache")) {
          return file;
        }
      } catch (IOException absent) {
        // The next folder may have it.
      }
    }
    return null;
  }
}
