package dev.milestone.lab.compile;

import dev.milestone.core.features.Insight;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.CandidateFault;
import dev.milestone.core.host.Code;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.Views;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.wire.WireReader;
import dev.milestone.core.wire.WireWriter;
import dev.milestone.lab.compile.Channel.Outcome;
import dev.milestone.lab.compile.Channel.Request;
import dev.milestone.llvm.host.Fingerprints;
import dev.milestone.llvm.host.ThisCompiler;
import dev.milestone.llvm.ir.CdfgBuilder;
import dev.milestone.llvm.ir.IrModule;
import java.io.IOException;
import java.util.Map;

/** What libmilestone-lab.so calls: the compiler's end of a {@link Compilation}. */
public final class LabEntry {
  private LabEntry() {}

  /** Serves requests until one names the plan to carry out. */
  public static byte[] decide(long hostAddress, long moduleAddress, byte[] description) {
    ThisCompiler host = new ThisCompiler(hostAddress, moduleAddress, description);
    host.keepObjects();
    Channel channel = Channel.over(System.in, System.out);
    Decision decision = new Decision();
    try {
      channel.send(new WireWriter().raw(description));
      while (true) {
        WireReader request = channel.receive();
        WireWriter answer = new WireWriter();
        switch (Request.valueOf(request.text())) {
          case OUTLINE -> host.outline().write(answer);
          case BITCODE -> answer.raw(host.bitcode());
          case GRAPH -> answer.raw(CdfgBuilder.build(IrModule.borrow(moduleAddress)).toBytes());
          case CODE -> write(new Fingerprints(moduleAddress), answer);
          case STATES -> states(host, request, answer);
          case ATTEMPT -> attempt(host, request, answer);
          case OBJECT -> answer.raw(host.lastObject());
          case FINISH -> {
            return decision.carryOut(request.rest());
          }
        }
        channel.send(answer);
      }
    } catch (IOException gone) {
      decision.fail("the program that drove this compile has ended");
      return decision.carryOut(host.lower(Plan.STOCK));
    }
  }

  private static void write(Code code, WireWriter answer) {
    answer.text(code.module()).number(code.functions().size());
    code.functions().forEach((name, digest) -> answer.text(name).text(digest));
  }

  private static void states(ThisCompiler host, WireReader request, WireWriter answer) {
    try {
      Insight insight = new Insight(host.states(request.bytes(), request.flag()), Map.of());
      insight.write(answer.text(Outcome.MEASURED.name()));
    } catch (CandidateFault fault) {
      answer.text(Outcome.FAULT.name()).text(String.valueOf(fault.getMessage()));
    }
  }

  private static void attempt(ThisCompiler host, WireReader request, WireWriter answer) {
    try {
      Attempt attempt =
          host.attempt(
              request.bytes(),
              new Views(request.flag(), request.flag(), request.flag(), request.flag()));
      if (attempt instanceof Attempt.Measured measured) {
        answer.text(Outcome.MEASURED.name()).bytes(measured.encoded());
        if (measured.graph() != null) {
          answer.bytes(measured.graph().toBytes());
        }
        measured.insight().write(answer);
      } else {
        answer.text(Outcome.REFUSED.name()).text(((Attempt.Refused) attempt).reason());
      }
    } catch (CandidateFault fault) {
      answer.text(Outcome.FAULT.name()).text(String.valueOf(fault.getMessage()));
    }
  }
}
