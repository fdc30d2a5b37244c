package dev.milestone.cli;

import picocli.CommandLine.Command;

/** {@code milestone bench}. */
@Command(
    name = "bench",
    description = "Compares Milestone with its peers on the corpus.",
    subcommands = {
      BenchSizeCommand.class,
      BenchSpeedCommand.class,
      BenchReportCommand.class,
      BenchSearchCommand.class,
      BenchFeaturesCommand.class,
      BenchScaleCommand.class,
      BenchInterfacesCommand.class
    },
    footer = {"%nExample:", "  milestone bench size --split validation --rows default"})
final class BenchCommand {}
