package org.bytedeco.javacpp;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for JavaCPP's loader, by coming before it on the class path. Even when told to load
 * nothing, that one starts a security manager and searches every jar for settings and versions,
 * which costs a compile over 20 ms. {@code LlvmLibraries} loads the libraries, so this class only
 * keeps the sizes that the glue reports. JavaCPP's own still works if it comes first.
 */
public final class Loader {
  private static final Map<Class<?>, Map<String, Integer>> OFFSETS = new HashMap<>();

  private Loader() {}

  /** Every class of the bindings calls this as it is initialised. */
  public static @Nullable String load() {
    return null;
  }

  /** The build pins both artifacts to one release. */
  public static boolean checkVersion(String groupId, String artifactId) {
    return true;
  }

  /** The bytes of the native type that a class points at. */
  public static int sizeof(Class<? extends Pointer> type) {
    return offsetof(type, "sizeof");
  }

  /** The offset of a member of a native type, or -1 if the glue reported none. */
  public static synchronized int offsetof(Class<? extends Pointer> type, String member) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      Map<String, Integer> members = OFFSETS.get(owner);
      if (members != null) {
        return members.getOrDefault(member, -1);
      }
    }
    return -1;
  }

  /** The glue calls this as it loads: for each member, or once with none to look a class up. */
  static Class<?> putMemberOffset(String typeName, @Nullable String member, int offset)
      throws ClassNotFoundException {
    Class<?> type = Class.forName(typeName.replace('/', '.'), false, Loader.class.getClassLoader());
    if (member != null) {
      synchronized (Loader.class) {
        Map<String, Integer> members = OFFSETS.get(type);
        if (members == null) {
          members = new HashMap<>();
          OFFSETS.put(type, members);
        }
        members.put(member, offset);
      }
    }
    return type;
  }
}
