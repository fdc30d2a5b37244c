package dev.milestone.core.host;

import dev.milestone.core.goal.Annotations;
import dev.milestone.core.wire.WireReader;
import java.util.List;
import java.util.Optional;

/**
 * What the compile says of itself.
 *
 * @param options the user's, unparsed
 * @param sizeLevel 2 for clang's -Oz, 1 for -Os, else 0
 * @param instructions in the module, before any optimisation
 * @param bisecting whether -opt-bisect-limit is at work
 * @param wantsRemarks whether anyone will read a remark
 * @param testsTypes whether the code holds the type tests of CFI or whole-program devirtualisation
 * @param lacksBuiltins whether any function was compiled with -ffreestanding or -fno-builtin
 * @param clangArguments those of {@code clang -cc1}; empty in any other host
 * @param linkerArguments those of lld; empty in any other host
 */
public record HostFacts(
    String options,
    String source,
    String triple,
    int sizeLevel,
    long instructions,
    Profile profile,
    boolean bisecting,
    boolean wantsRemarks,
    boolean testsTypes,
    boolean lacksBuiltins,
    List<String> clangArguments,
    List<String> linkerArguments,
    Annotations annotations) {
  /** A larger module is compiled as stock. SQLite in one file is an eighth of this. */
  public static final int INSTRUCTION_LIMIT = 3_000_000;

  private static final List<String> ARCHITECTURES =
      List.of("x86_64", "aarch64", "riscv", "thumb", "arm", "wasm32", "i386", "i686");
  private static final List<String> FOREIGN_SYSTEMS = List.of("apple", "windows", "uefi");
  private static final List<String> INSTRUMENTATION =
      List.of(
          "-fsanitize=",
          "-fsanitize-coverage-",
          "-fexperimental-sanitize-metadata",
          "-fprofile-instrument=",
          "-fcoverage-mapping",
          "-coverage-notes-file",
          "-coverage-data-file",
          "-fmemory-profile",
          "-finstrument-function",
          "-fxray-instrument",
          "-fpseudo-probe-for-profiling");

  /** The profile that the pipeline reads or writes. */
  public enum Profile {
    NONE,
    /** Reads counts, which match only while all before the reading is stock. */
    COUNTS,
    /** Writes a profile, or reads one that depends on stock's inlining. */
    OTHER
  }

  /** Reads what native/Host.cpp wrote. */
  public static HostFacts read(WireReader wire) {
    return new HostFacts(
        wire.text(),
        wire.text(),
        wire.text(),
        wire.count(),
        wire.number(),
        Profile.valueOf(wire.text()),
        wire.flag(),
        wire.flag(),
        wire.flag(),
        wire.flag(),
        wire.texts(),
        wire.texts(),
        Annotations.read(wire));
  }

  /** The source file, or for a link its output, since the module then has no name of its own. */
  @Override
  public String source() {
    return isLinker() ? new LinkCommand(linkerArguments).output() : source;
  }

  /** Whether the module is a whole program, under LTO. */
  public boolean isLinker() {
    return !linkerArguments.isEmpty();
  }

  public boolean isClang() {
    return !clangArguments.isEmpty();
  }

  /** Whether this process goes on to generate the code, so that a plan can steer that too. */
  public boolean generatesCode() {
    return isLinker()
        ? new LinkCommand(linkerArguments).generatesCode()
        : clangArguments.contains("-emit-obj") || clangArguments.contains("-S");
  }

  public boolean isBareMetal() {
    return !triple.startsWith("wasm")
        && (triple.contains("-none")
            || triple.contains("-unknown-unknown")
            || has("-ffreestanding")
            // The linker does not see the compiles' flags.
            || (isLinker() && lacksBuiltins));
  }

  /** Whether no flag that this process can see forbids vectors for straight-line code. */
  public boolean mayPackScalars() {
    return !isClang() || clangArguments.contains("-vectorize-slp");
  }

  /** The same for loops. At -Oz the driver drops -fno-vectorize, so the other flag decides. */
  public boolean mayVectoriseLoops() {
    return !isClang()
        || clangArguments.contains("-vectorize-loops")
        || (sizeLevel == 2 && mayPackScalars());
  }

  /** Why this compile must give stock's bytes, whatever the objective. */
  public Optional<String> reasonForStock() {
    for (String flag : INSTRUMENTATION) {
      if (has(flag)) {
        return Optional.of("the build is instrumented (" + flag + ")");
      }
    }
    if (clangArguments.contains("-pg")) {
      return Optional.of("the build is instrumented (-pg)");
    }
    if (profile == Profile.OTHER) {
      return Optional.of("its profile depends on stock's passes");
    }
    if (usesVectorLibrary()) {
      return Optional.of("under -fveclib a result depends on which loops are vectorised");
    }
    if (has("-flto=thin")) {
      return Optional.of("ThinLTO stays stock; use -flto=full, and load the plugin in lld");
    }
    if (has("-flto=") || has("-fembed-bitcode=all")) {
      return Optional.of("under LTO the code is generated at link time; load the plugin in lld");
    }
    if (isLinker() && testsTypes) {
      return Optional.of("CFI and whole-program devirtualisation depend on the linker's summary");
    }
    if (isLinker() && new LinkCommand(linkerArguments).differsFromCandidates()) {
      return Optional.of("the link splits the code generation, or has passes of its own");
    }
    if (bisecting || watchesPasses()) {
      return Optional.of("an option of LLVM's bisects or prints stock's passes");
    }
    if (!isSupportedTarget()) {
      return Optional.of("the target " + triple + " is not supported");
    }
    if (instructions > INSTRUCTION_LIMIT) {
      return Optional.of("the module has more than " + INSTRUCTION_LIMIT + " instructions");
    }
    return Optional.empty();
  }

  /** Such a library need not round as the scalar one does. */
  private boolean usesVectorLibrary() {
    for (String argument : isLinker() ? linkerArguments : clangArguments) {
      if ((argument.startsWith("-fveclib=") || argument.contains("-vector-library="))
          && !argument.endsWith("=none")) {
        return true;
      }
    }
    return false;
  }

  private boolean watchesPasses() {
    List<String> arguments = isLinker() ? linkerArguments : clangArguments;
    for (int index = 1; index < arguments.size(); index++) {
      String option = arguments.get(index);
      if ((arguments.get(index - 1).equals("-mllvm") || option.contains("-plugin-opt=-"))
          && (option.contains("-print-") || option.contains("-debug-pass"))) {
        return true;
      }
    }
    return false;
  }

  private boolean isSupportedTarget() {
    for (String system : FOREIGN_SYSTEMS) {
      if (triple.contains(system)) {
        return false;
      }
    }
    for (String architecture : ARCHITECTURES) {
      if (triple.startsWith(architecture)) {
        return true;
      }
    }
    return false;
  }

  private boolean has(String flagPrefix) {
    for (String argument : clangArguments) {
      if (argument.startsWith(flagPrefix)) {
        return true;
      }
    }
    return false;
  }
}
