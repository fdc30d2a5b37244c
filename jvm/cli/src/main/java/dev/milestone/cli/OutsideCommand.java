package dev.milestone.cli;

import picocli.CommandLine.Command;

/** {@code milestone outside}. */
@Command(
    name = "outside",
    description = "Helps you make a scorer or an inliner of your own, in ONNX.",
    footer = {"%nExample:", "  milestone outside interface inliner"},
    subcommands = {
      OutsideInterfaceCommand.class,
      OutsideSitesCommand.class,
      OutsideCandidatesCommand.class,
      OutsideTrainCommand.class,
      OutsideCompareCommand.class
    })
final class OutsideCommand {}
