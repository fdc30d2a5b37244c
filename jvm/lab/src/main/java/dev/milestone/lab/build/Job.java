package dev.milestone.lab.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One module that the user's build generates code for: a source file, or the link under LTO.
 *
 * @param name unique in the build, the same in every run, and fit to show: usually the source's
 *     path
 * @param command compiles this module alone, without the plugin. If it is stopped before it
 *     optimises, it leaves every file of the user's as it was.
 * @param environment what the build added to or changed in the variables that the command reads
 * @param symbols the functions that stock's object defines, to find a hot function's module
 */
public record Job(
    String name,
    boolean isLink,
    Path folder,
    List<String> command,
    Map<String, String> environment,
    List<String> symbols) {}
