package dev.milestone.lab.corpus;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A machine to compile for: how to compile, link and run its programs on an x86-64 host. */
public enum Target {
  X86_64,
  AARCH64,
  RISCV64,
  /** A Cortex-M4 with picolibc and no operating system. */
  THUMBV7EM,
  /** WebAssembly with wasi-libc. Its programs are linked and measured, but not run. */
  WASM32;

  private static final String PICOLIBC = "/usr/lib/picolibc/arm-none-eabi";
  private static final String MULTILIB = "thumb/v7e-m+fp/hard";

  /** The flags that select this target and its C library. None is needed for the host. */
  public List<String> compileFlags() {
    return switch (this) {
      case X86_64 -> List.of();
      case AARCH64 -> List.of("--target=aarch64-linux-gnu");
      case RISCV64 -> List.of("--target=riscv64-linux-gnu");
      case THUMBV7EM ->
          List.of(
              "--target=thumbv7em-none-eabihf",
              "-mcpu=cortex-m4",
              "-fshort-enums",
              "-isystem" + PICOLIBC + "/include");
      case WASM32 -> List.of("--target=wasm32-wasi", "-isystem/usr/include/wasm32-wasi");
    };
  }

  /**
   * The flags that link a program, to follow its objects. They include the maths library.
   *
   * @param scratch a folder of the caller's, where a linker script may be written
   */
  public List<String> linkFlags(Path scratch) throws IOException {
    List<String> flags = new ArrayList<>(compileFlags());
    flags.addAll(
        switch (this) {
          case X86_64, AARCH64, RISCV64 -> List.of("-fuse-ld=lld", "-lm");
          case THUMBV7EM -> firmwareLinkFlags(scratch);
          case WASM32 -> List.of("--sysroot=/usr", "-lm");
        });
    return flags;
  }

  public boolean canRun() {
    return this != WASM32;
  }

  /** The command that runs a program. Its output and exit status are the program's. */
  public List<String> runCommand(Path program) {
    String file = program.toAbsolutePath().toString();
    return switch (this) {
      case X86_64 -> List.of(file);
      case AARCH64, RISCV64 -> List.of("qemu-" + this, "-L", "/usr/" + this + "-linux-gnu", file);
      case THUMBV7EM ->
          List.of(
              "qemu-system-arm",
              "-M",
              "mps2-an386",
              "-nodefaults",
              "-display",
              "none",
              "-nic",
              "none",
              "-chardev",
              "stdio,id=console",
              "-semihosting-config",
              "enable=on,chardev=console",
              "-kernel",
              file);
      case WASM32 -> throw new MilestoneException("wasm32 programs can be linked, but not run");
    };
  }

  private static List<String> firmwareLinkFlags(Path scratch) throws IOException {
    // lld lacks this keyword of GNU ld's, and cannot move backwards within a section.
    String script =
        Files.readString(Path.of(PICOLIBC, "lib/picolibc.ld"))
            .replace("ALIGN_WITH_INPUT", "")
            .replace(". = ADDR(.tbss);", "");
    // The memory map of the MPS2 board that qemu emulates.
    String memory =
        "__flash = 0; __flash_size = 4M; __ram = 0x21000000; __ram_size = 16M;"
            + " __stack_size = 1M;\n";
    Path patched = Files.writeString(scratch.resolve("firmware.ld"), memory + script);
    String libraries = PICOLIBC + "/lib/" + MULTILIB;
    String libgcc =
        Subprocess.in(scratch)
            .output(
                List.of(
                    "arm-none-eabi-gcc",
                    "-mcpu=cortex-m4",
                    "-mfloat-abi=hard",
                    "-print-libgcc-file-name"));
    return List.of(
        "-nostdlib",
        "-T" + patched.toAbsolutePath(),
        libraries + "/crt0-semihost.o",
        "-L" + libraries,
        "-lc",
        "-lm",
        "-lsemihost",
        libgcc.strip());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
