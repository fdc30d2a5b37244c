package dev.milestone.core.recording;

/**
 * Which compile an entry of a plan belongs to. A folder holds one entry for each origin.
 *
 * @param source relative to the deepest folder that holds both it and the plan
 * @param flags those that steer the code, without paths
 * @param variant a digest of the macros, which may be secret, the include folders and debug flags
 */
public record Origin(String source, String target, String flags, String variant) {
  /** Leaves room for the digests within the 255 bytes of a file's name. */
  private static final int NAME_LIMIT = 100;

  /** The source's name without its folders. */
  public String name() {
    return source.substring(source.lastIndexOf('/') + 1);
  }

  /** Whether the two differ in the source's folder at most. */
  boolean isBuiltLike(Origin other) {
    return name().equals(other.name())
        && target.equals(other.target)
        && flags.equals(other.flags)
        && variant.equals(other.variant);
  }

  /** Written out for the same reason as the equality of a recipe. */
  public boolean isSame(Origin other) {
    return source.equals(other.source) && isBuiltLike(other);
  }

  /** How the names of the files for every source of this name begin. */
  String namePrefix() {
    StringBuilder prefix = new StringBuilder();
    String name = name();
    for (int index = 0; index < Math.min(name.length(), NAME_LIMIT); index++) {
      char letter = name.charAt(index);
      boolean plain = letter < 128 && Character.isLetterOrDigit(letter);
      prefix.append(plain || (index > 0 && ".-+".indexOf(letter) >= 0) ? letter : '_');
    }
    return prefix.append('-').toString();
  }

  /** How they begin for this target and these flags. */
  String flagsPrefix() {
    return namePrefix() + Digest.of(target + " " + flags).substring(0, 8) + "-";
  }

  String fileName() {
    return flagsPrefix() + Digest.of(source + "\n" + variant) + ".json";
  }
}
