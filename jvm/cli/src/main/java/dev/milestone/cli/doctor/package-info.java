/** The checks of {@code milestone doctor}. They change nothing outside a scratch folder. */
package dev.milestone.cli.doctor;
