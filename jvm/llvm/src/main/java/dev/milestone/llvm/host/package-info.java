/** The compiler that this JVM runs inside. */
package dev.milestone.llvm.host;
