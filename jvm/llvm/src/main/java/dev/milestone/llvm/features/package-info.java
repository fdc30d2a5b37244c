/** Collects Protean's feature set (PFS) from the graph and from what native/features analysed. */
package dev.milestone.llvm.features;
