package dev.milestone.llvm.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IrModuleTest {
  private static final String IR = "define void @\"caf\\C3\\A9\"() {\n\n  ret void\n}\n";

  @TempDir Path folder;

  @Test
  void aByteOrderMarkAndCrlfReadTheSame() throws IOException {
    try (IrModule module = IrModule.read(write("\uFEFF" + IR.replace("\n", "\r\n")))) {
      assertEquals("café", CdfgBuilder.build(module).functions().get(0).name());
    }
  }

  @Test
  void anEmptyFileIsAnEmptyModule() throws IOException {
    try (IrModule module = IrModule.read(write(""))) {
      assertEquals(0, CdfgBuilder.build(module).nodes());
    }
  }

  @Test
  void closingABorrowedModuleLeavesItToItsOwner() throws IOException {
    try (IrModule owner = IrModule.read(write(IR))) {
      IrModule borrowed = IrModule.borrow(owner.ref().address());
      assertEquals(1, CdfgBuilder.build(borrowed).nodes());
      borrowed.close();
      assertThrows(IllegalStateException.class, () -> CdfgBuilder.build(borrowed));
      assertEquals(1, CdfgBuilder.build(owner).nodes());
    }
  }

  @Test
  void theOnlyLlvmInTheProcessIsTheSystems() throws IOException {
    LlvmLibraries.load();
    List<String> mapped =
        Files.readAllLines(Path.of("/proc/self/maps")).stream()
            .filter(line -> line.contains("/libLLVM"))
            .map(line -> line.substring(line.indexOf('/')))
            .distinct()
            .toList();
    assertEquals(1, mapped.size(), mapped.toString());
    assertTrue(mapped.get(0).startsWith("/usr/lib/"), mapped.toString());
  }

  @Test
  void aMissingFileIsNamed() {
    assertRefused(folder.resolve("none.ll"), "does not exist");
  }

  @Test
  void aSyntaxErrorGivesItsLine() throws IOException {
    assertRefused(write("\nint main() {}"), "a.ll:2:1");
  }

  @Test
  void irThatFailsTheVerifierIsRefusedWithOrWithoutDebugInformation() throws IOException {
    String broken = "define i32 @f() {\n %x = add i32 %x, 1\n ret i32 %x\n}\n";
    assertRefused(write(broken), "own value");
    String flags = "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n";
    assertRefused(write(broken + flags), "own value");
  }

  @Test
  void truncatedBitcodeIsRefused() throws Exception {
    Path bitcode = folder.resolve("a.bc");
    assertEquals(
        0,
        new ProcessBuilder("opt-19", write(IR).toString(), "-o", bitcode.toString())
            .start()
            .waitFor());
    assertRefused(
        Files.write(bitcode, Arrays.copyOf(Files.readAllBytes(bitcode), 400)), "not valid");
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("a.ll"), text);
  }

  private static void assertRefused(Path file, String cause) {
    String message = assertThrows(MilestoneException.class, () -> IrModule.read(file)).getMessage();
    assertTrue(message.contains(file.toString()) && message.contains(cause), message);
  }
}
