package dev.milestone.lab.run;

/** Where figures of energy come from. */
public enum EnergySource {
  RAPL("measured by RAPL"),
  COMMAND("measured by --energy-command"),
  MODEL("modelled");

  private final String words;

  EnergySource(String words) {
    this.words = words;
  }

  /** Fit to follow a figure: "2.1 J, measured by RAPL". */
  public String words() {
    return words;
  }

  public boolean isMeasured() {
    return this != MODEL;
  }
}
