/** Milestone's stand-in for the one class of JavaCPP that is too slow for a compile's start-up. */
package org.bytedeco.javacpp;
