/** The {@code milestone} command: one class for each subcommand. */
package dev.milestone.cli;
