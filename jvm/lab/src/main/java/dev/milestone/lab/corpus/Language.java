package dev.milestone.lab.corpus;

/** A source language, and the drivers that compile and link it. */
public enum Language {
  C("c", "clang-19", "gcc"),
  CXX("c++", "clang++-19", "g++");

  private final String word;
  private final String clang;
  private final String gcc;

  Language(String word, String clang, String gcc) {
    this.word = word;
    this.clang = clang;
    this.gcc = gcc;
  }

  public String clang() {
    return clang;
  }

  public String gcc() {
    return gcc;
  }

  /** The name in a manifest, which is also the one that {@code -x} takes. */
  @Override
  public String toString() {
    return word;
  }
}
