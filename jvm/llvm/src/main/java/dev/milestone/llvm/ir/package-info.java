/**
 * The Graph Generator (GG): reads LLVM IR through the JavaCPP bindings of the C API, and builds its
 * control and data flow graph.
 */
package dev.milestone.llvm.ir;
