package dev.milestone.lab.learn.labelling;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.recording.Digest;
import dev.milestone.lab.system.ElfImage;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The functions of a 64-bit ELF object that has a section for each. */
record ObjectCode(Map<String, ObjectCode.Body> functions) {

  /** The digest covers the function's instructions and its alignment. */
  record Body(String digest, int bytes, boolean isLocal) {}

  static ObjectCode read(byte[] object, String source) {
    ElfImage elf =
        ElfImage.of(ByteBuffer.wrap(object))
            .orElseThrow(
                () ->
                    new MilestoneException(
                        source
                            + " does not compile to a 64-bit ELF object; compile it for this machine, without -flto"));
    Map<String, Body> functions = new HashMap<>();
    for (ElfImage.FunctionSymbol function : elf.functions()) {
      String digest = Digest.of(elf.code(function)) + "/" + elf.alignment(function.section());
      functions.put(function.name(), new Body(digest, (int) function.size(), function.isLocal()));
    }
    return new ObjectCode(functions);
  }

  /** Empty for a function that the object lacks. */
  String digest(String function) {
    Body body = functions.get(function);
    return body == null ? "" : body.digest();
  }

  long bytes() {
    return functions.values().stream().mapToLong(Body::bytes).sum();
  }
}
