package dev.milestone.lab.learn.nests;

/** The type of an array's elements. */
enum Type {
  DOUBLE("double", 8),
  FLOAT("float", 4),
  INT("int", 4),
  SHORT("short", 2),
  BYTE("unsigned char", 1);

  final String text;
  final int bytes;

  Type(String text, int bytes) {
    this.text = text;
    this.bytes = bytes;
  }

  boolean isReal() {
    return this == DOUBLE || this == FLOAT;
  }

  /** The type of a local variable that holds an element or a sum of them. */
  String local() {
    return isReal() ? text : "int";
  }

  String literal(double value) {
    return this == FLOAT ? (float) value + "f" : String.valueOf(value);
  }

  String call(String function, String arguments) {
    return function + (this == FLOAT ? "f(" : "(") + arguments + ")";
  }
}
