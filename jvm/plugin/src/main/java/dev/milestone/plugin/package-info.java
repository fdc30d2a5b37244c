/** What the compiler calls: reads the options, chooses a plan and reports it. */
package dev.milestone.plugin;
