package dev.milestone.lab.run;

/** Where figures of energy come from. */
public enum EnergySource {
  RAPL("RAPL"),
  COMMAND("--energy-command"),
  MODEL("instructions, memory traffic and static power");

  private final String words;

  EnergySource(String words) {
    this.words = words;
  }

  /** Fit to follow "measured:" or "modelled:". */
  public String words() {
    return words;
  }

  public boolean isMeasured() {
    return this != MODEL;
  }
}
