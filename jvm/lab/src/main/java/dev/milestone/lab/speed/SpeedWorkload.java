package dev.milestone.lab.speed;

import dev.milestone.lab.corpus.Split;
import java.io.IOException;
import java.nio.file.Path;

/** A program whose run time is benchmarked. Nothing is fetched until it is prepared. */
public record SpeedWorkload(String name, Group group, Split split, Sources sources) {
  /** Where a workload's sources come from. */
  public interface Sources {
    /** Fetches the sources if need be, and writes any that are derived into the folder. */
    MakeProject prepare(Path folder) throws IOException;
  }
}
