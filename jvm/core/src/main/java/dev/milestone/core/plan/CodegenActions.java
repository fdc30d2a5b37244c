package dev.milestone.core.plan;

import static dev.milestone.core.plan.Action.Needs.ARM;
import static dev.milestone.core.plan.Action.Needs.LOOP;
import static dev.milestone.core.plan.Action.Needs.NOTHING;
import static dev.milestone.core.plan.Action.Needs.X86;
import static dev.milestone.core.plan.Action.Needs.X86_OR_ARM;
import static dev.milestone.core.plan.Step.Point.CODEGEN;

import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Action.Needs;
import dev.milestone.core.plan.Step.Verb;

/** The part of the {@link Catalogue} that steers the code generator. */
final class CodegenActions {
  private final Catalogue catalogue;

  private CodegenActions(Catalogue catalogue) {
    this.catalogue = catalogue;
  }

  static void addTo(Catalogue catalogue) {
    CodegenActions actions = new CodegenActions(catalogue);
    actions.addSkippedPasses();
    actions.addSettings();
    actions.addMachinePasses();
  }

  private void addSkippedPasses() {
    skip("lsr", LOOP, "Loop Strength Reduction");
    skip("consthoist", NOTHING, "Constant Hoisting");
    skip("type-promotion", NOTHING, "Type Promotion");
    skip("codegenprepare", NOTHING, "CodeGen Prepare");
    skip("early-ifcvt", NOTHING, "Early If-Conversion");
    skip("machine-licm", LOOP, "Early Machine Loop Invariant Code Motion");
    skip("machine-cse", NOTHING, "Machine Common Subexpression Elimination");
    skip("machine-sink", NOTHING, "Machine code sinking");
    skip("lea-optimisation", X86, "X86 LEA Optimize");
    skip("call-frame-pushes", X86, "X86 Optimize Call Frame");
    skip("scheduler", NOTHING, "Machine Instruction Scheduler");
    skip("copy-propagation", NOTHING, "Machine Copy Propagation Pass");
    skip("shrink-wrap", NOTHING, "Shrink Wrapping analysis");
    skip("ifcvt", ARM, "If Converter");
    skip("late-scheduler", NOTHING, "PostRA Machine Instruction Scheduler");
    skip("list-scheduler", ARM, "Post RA top-down list latency scheduler");
    skip("block-placement", NOTHING, "Branch Probability Basic Block Placement");
    skip("lea-fixup", X86, "X86 LEA Fixup");
  }

  /** Only heuristics that a pass reads afresh for each function, and that no legality rests on. */
  private void addSettings() {
    set("order-by-source", NOTHING, "pre-RA-sched=source");
    set("order-by-pressure", NOTHING, "pre-RA-sched=list-burr");
    set("order-by-latency", NOTHING, "pre-RA-sched=list-hybrid");
    set("order-by-parallelism", NOTHING, "pre-RA-sched=list-ilp");
    set("scheduler", ARM, "enable-misched=true");
    set("fewer-saved-registers", NOTHING, "regalloc-csr-first-time-cost=34000");
    set("fewest-saved-registers", NOTHING, "regalloc-csr-first-time-cost=70000");
    set("short-tail-merging", NOTHING, "tail-merge-size=1");
    set("split-for-size", NOTHING, "split-spill-mode=size");
    set("split-plainly", NOTHING, "split-spill-mode=default");
    set("allocate-backwards", NOTHING, "greedy-reverse-local-assignment=true");
    set("join-global-copies", ARM, "join-globalcopies=true");
    set("join-local-copies", X86, "join-globalcopies=false");
    set("join-split-edges", NOTHING, "join-splitedges=true");
    set("no-phi-edge-splitting", NOTHING, "disable-phi-elim-edge-splitting=true");
    set("no-sink-edge-splitting", NOTHING, "machine-sink-split=false");
    set("no-two-address-moves", X86, "twoaddr-reschedule=false");
    set("more-machine-cse", NOTHING, "aggressive-machine-cse=true");
    set("dense-jump-tables", NOTHING, "optsize-jump-table-density=70");
    set("sparse-jump-tables", NOTHING, "optsize-jump-table-density=15");
    set("lsr-post-increment", LOOP, "lsr-preferred-addressing-mode=postindexed");
    set("lsr-if-cheaper", LOOP, "lsr-drop-solution=true");
    set("lsr-by-registers", LOOP, "lsr-insns-cost=false");
    set("lsr-briefly", LOOP, "lsr-complexity-limit=4");
    set("no-shifted-operands", ARM, "disable-shifter-op=true");
    set("no-condition-merging", X86, "x86-br-merging-base-cost=-1");
    set("no-load-widening", NOTHING, "disable-cgp-ext-ld-promotion=true");
    set("no-store-merging", NOTHING, "combiner-store-merging=false");
  }

  /** See native/MachineSlots.cpp. */
  private void addMachinePasses() {
    run("flat-frequencies", "flatten-frequencies", 0);
    run("flatter-frequencies", "flatten-frequencies", 1);
    run("prefer-low-registers", "prefer-low-registers", 8);
    run("insist-on-low-registers", "prefer-low-registers", 3);
    run("reassign-registers", "reassign-registers", 15);
    run("place-blocks", "place-blocks", 25);
  }

  private void skip(String name, Needs needs, String pass) {
    catalogue.add("no-" + name, Kind.CODEGEN, needs, new Step(Verb.SKIP, CODEGEN, pass, 0));
  }

  private void set(String name, Needs needs, String option) {
    catalogue.add(name, Kind.CODEGEN, needs, new Step(Verb.SET, CODEGEN, option, 0));
  }

  private void run(String name, String pass, int setting) {
    Step step = new Step(Verb.RUN, CODEGEN, "milestone-" + pass, setting);
    catalogue.add(name, Kind.CODEGEN, pass.contains("-low-") ? ARM : X86_OR_ARM, step);
  }
}
