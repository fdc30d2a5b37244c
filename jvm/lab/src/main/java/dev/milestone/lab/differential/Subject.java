package dev.milestone.lab.differential;

import dev.milestone.lab.corpus.Unit;
import java.nio.file.Path;
import java.util.List;

/**
 * A program under test. It takes no input and exits with 0.
 *
 * @param unit the part that is compiled under each plan
 * @param rest the objects of its other parts, compiled as stock
 */
public record Subject(Unit unit, List<Path> rest) {}
