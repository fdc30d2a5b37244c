package dev.milestone.core.graph;

/** A type, as far as it decides which registers hold a value. Odd integer widths round up. */
public enum TypeClass {
  VOID,
  I1,
  I8,
  I16,
  I32,
  I64,
  WIDE_INTEGER,
  FLOAT,
  DOUBLE,
  OTHER_FLOAT,
  POINTER,
  VECTOR,
  AGGREGATE,
  OTHER
}
