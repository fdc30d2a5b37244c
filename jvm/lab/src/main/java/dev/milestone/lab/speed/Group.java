package dev.milestone.lab.speed;

import java.util.Locale;

/** Workloads that are reported together. No mean crosses groups. */
public enum Group {
  KERNELS("Kernels"),
  PROGRAMS("Real programs"),
  TSVC("TSVC");

  private final String title;

  Group(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
