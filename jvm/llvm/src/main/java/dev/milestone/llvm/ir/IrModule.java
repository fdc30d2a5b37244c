package dev.milestone.llvm.ir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.llvm.global.LLVM.LLVMContextCreate;
import static org.bytedeco.llvm.global.LLVM.LLVMContextDispose;
import static org.bytedeco.llvm.global.LLVM.LLVMCreateMemoryBufferWithMemoryRangeCopy;
import static org.bytedeco.llvm.global.LLVM.LLVMDisposeMemoryBuffer;
import static org.bytedeco.llvm.global.LLVM.LLVMDisposeMessage;
import static org.bytedeco.llvm.global.LLVM.LLVMGetBufferSize;
import static org.bytedeco.llvm.global.LLVM.LLVMGetBufferStart;
import static org.bytedeco.llvm.global.LLVM.LLVMParseCommandLineOptions;
import static org.bytedeco.llvm.global.LLVM.LLVMParseIRInContext;
import static org.bytedeco.llvm.global.LLVM.LLVMReturnStatusAction;
import static org.bytedeco.llvm.global.LLVM.LLVMVerifyModule;
import static org.bytedeco.llvm.global.LLVM.LLVMWriteBitcodeToMemoryBuffer;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.llvm.LLVM.LLVMContextRef;
import org.bytedeco.llvm.LLVM.LLVMMemoryBufferRef;
import org.bytedeco.llvm.LLVM.LLVMModuleRef;
import org.jspecify.annotations.Nullable;

/** An LLVM module in memory: read from a file and owned, or borrowed from the host compiler. */
public final class IrModule implements AutoCloseable {
  private static final String WAY_OUT =
      "give a .ll or .bc file, as `clang-19 -emit-llvm -c` writes";

  private final LLVMModuleRef module;
  private final @Nullable LLVMContextRef ownedContext;
  private boolean closed;

  private IrModule(LLVMModuleRef module, @Nullable LLVMContextRef ownedContext) {
    this.module = module;
    this.ownedContext = ownedContext;
  }

  /** Views the LLVMModuleRef at this address. Its owner must keep it alive and unchanged. */
  public static IrModule borrow(long address) {
    if (address == 0) {
      throw new IllegalArgumentException("the module's address is null");
    }
    LlvmLibraries.load();
    return new IrModule(Address.asModule(address), null);
  }

  /** Parses and verifies a file of textual IR or bitcode. */
  public static IrModule read(Path file) {
    byte[] content = content(file);
    LlvmLibraries.load();
    Parser.prepare();
    IrModule result = new IrModule(new LLVMModuleRef(), LLVMContextCreate());
    BytePointer message = new BytePointer();
    // The parser takes over the buffer.
    if (LLVMParseIRInContext(result.ownedContext, buffer(file, content), result.module, message)
            != 0
        || LLVMVerifyModule(result.module, LLVMReturnStatusAction, message) != 0) {
      String cause = new String(message.getStringBytes(), UTF_8).lines().findFirst().orElse("");
      LLVMDisposeMessage(message);
      result.close();
      throw new MilestoneException(file + " is not valid LLVM 19 IR (" + cause + "); " + WAY_OUT);
    }
    LLVMDisposeMessage(message);
    return result;
  }

  private static byte[] content(Path file) {
    byte[] bytes;
    try {
      bytes = Files.readAllBytes(file);
    } catch (NoSuchFileException missing) {
      throw new MilestoneException(file + " does not exist; " + WAY_OUT, missing);
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot read " + file + " (" + FileFault.cause(failure) + "); " + WAY_OUT, failure);
    }
    byte[] byteOrderMark = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};
    return bytes.length >= 3 && Arrays.equals(bytes, 0, 3, byteOrderMark, 0, 3)
        ? Arrays.copyOfRange(bytes, 3, bytes.length)
        : bytes;
  }

  private static LLVMMemoryBufferRef buffer(Path file, byte[] content) {
    try (BytePointer data = new BytePointer(content);
        BytePointer name = new BytePointer(String.valueOf(file.getFileName()), UTF_8)) {
      return LLVMCreateMemoryBufferWithMemoryRangeCopy(data, content.length, name);
    }
  }

  public byte[] bitcode() {
    LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(ref());
    byte[] bytes = new byte[Math.toIntExact(LLVMGetBufferSize(buffer))];
    LLVMGetBufferStart(buffer).get(bytes);
    LLVMDisposeMemoryBuffer(buffer);
    return bytes;
  }

  /** For native code, which may use it until this is closed. */
  public long address() {
    return ref().address();
  }

  LLVMModuleRef ref() {
    if (closed) {
      throw new IllegalStateException("the module is closed");
    }
    return module;
  }

  /** Frees an owned module; a borrowed one is left to its owner. */
  @Override
  public void close() {
    if (!closed && ownedContext != null) {
      LLVMContextDispose(ownedContext);
    }
    closed = true;
  }

  /** LLVM options are global, so they are set once, and only in a process that reads files. */
  private static final class Parser {
    static {
      // The upgrade runs the verifier itself, and aborts the process on a broken module.
      try (PointerPointer<BytePointer> words =
          new PointerPointer<>("milestone", "-disable-auto-upgrade-debug-info")) {
        LLVMParseCommandLineOptions(2, words, null);
      }
    }

    static void prepare() {}
  }

  /** JavaCPP lets only a subclass point at a raw address. */
  private static final class Address extends Pointer {
    static LLVMModuleRef asModule(long address) {
      Address pointer = new Address();
      pointer.address = address;
      return new LLVMModuleRef(pointer);
    }
  }
}
