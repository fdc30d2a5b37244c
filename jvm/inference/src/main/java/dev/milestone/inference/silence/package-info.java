/**
 * What ONNX Runtime's Java classes log to: nothing. The build copies those classes into this
 * module's jar with this package in place of the JDK's logging, which takes 12 ms to start and
 * would print into a compiler's output. Failures still arrive as exceptions.
 */
package dev.milestone.inference.silence;
