/** Tests that drive the real clang and opt with build/dist, and run what they compiled. */
package dev.milestone.integration;
