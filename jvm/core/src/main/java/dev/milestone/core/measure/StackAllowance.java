package dev.milestone.core.measure;

/**
 * How far the stack may grow over stock's.
 *
 * @param ratio the limit for a call chain, and for the frame of a recursive function
 * @param chainSlack bytes that a call chain may take on top of the ratio
 * @param frameSlack the share of those that one function may ask for
 */
public record StackAllowance(double ratio, int chainSlack, int frameSlack) {
  /** The default under an operating system, where stacks are measured in megabytes. */
  public static final StackAllowance HOSTED = new StackAllowance(1.25, 512, 32);

  /** The same for code that is tuned for speed, which inlines and keeps values for loops. */
  public static final StackAllowance HOSTED_FAST = new StackAllowance(1.5, 4096, 512);

  /** The default for firmware, whose stack was sized for stock's code. */
  public static final StackAllowance BARE_METAL = ofRatio(1);

  /** The most that the frames of functions annotated for speed may add to a chain in firmware. */
  public static final StackAllowance BARE_METAL_ANNOTATED = new StackAllowance(1, 128, 128);

  public static StackAllowance ofRatio(double ratio) {
    return new StackAllowance(ratio, 0, 0);
  }

  boolean allowsChain(long stock, long candidate) {
    return candidate <= ratio * stock + chainSlack;
  }

  boolean allowsFrame(long stock, long candidate, boolean recursive) {
    return candidate <= Math.max(ratio * stock, recursive ? 0 : (double) stock + frameSlack);
  }
}
