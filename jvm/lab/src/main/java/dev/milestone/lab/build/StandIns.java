package dev.milestone.lab.build;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.UserCache;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Leads a build that names clang or GCC itself, as a toolchain file does, to our compiler. */
public final class StandIns {
  /** The folder of those named gcc, g++, cc and c++, within an installation. */
  private static final String GCC = "lib/milestone/stand-ins/gcc";

  private StandIns() {}

  /** The search path, with our compilers first. */
  static String path(Path home, Toolchain toolchain) {
    return folders(home, toolchain) + ":" + inherited();
  }

  /** What goes before the search path. Our compilers take the name clang only from clang 19. */
  public static String folders(Path home, Toolchain toolchain) {
    if (toolchain.isGcc()) {
      return ofGcc(home, toolchain) + ":" + home.resolve("bin");
    }
    Path standIns = home.resolve("lib/milestone/stand-ins");
    String plain = isClang19(inherited()) ? ":" + standIns.resolve("plain") : "";
    // A shared folder such as /usr/bin must keep its place, or the build would get other tools.
    Path bin = home.resolve("bin");
    boolean isFound =
        Objects.equals(find("milestone-cc", inherited()), find("milestone-cc", bin.toString()));
    return standIns.resolve("versioned") + plain + (isFound ? "" : ":" + bin);
  }

  /**
   * Under other names they are links in the user's cache, which stay since CMake remembers them.
   */
  static Path ofGcc(Path home, Toolchain gcc) {
    if (gcc.equals(Toolchain.GCC)) {
      return home.resolve(GCC);
    }
    Path folder =
        UserCache.folder()
            .resolve("milestone/stand-ins/" + gcc + "-" + Stamp.digest(home.toString()));
    for (String name : List.of(gcc.name(), gcc.cxx())) {
      try {
        Files.createSymbolicLink(
            Files.createDirectories(folder).resolve(name), home.resolve(GCC + "/gcc"));
      } catch (FileAlreadyExistsException made) {
        // By an earlier run.
      } catch (IOException failure) {
        throw new MilestoneException(
            "cannot make a stand-in: "
                + FileFault.describe(failure)
                + "; set XDG_CACHE_HOME to a folder that you can write",
            failure);
      }
    }
    return folder;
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
