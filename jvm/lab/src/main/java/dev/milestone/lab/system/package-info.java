/** Processes, files and binary formats of the machine, with no knowledge of compiling. */
package dev.milestone.lab.system;
