/** What every other module shares: the error type and the layout of an installation. */
package dev.milestone.core;
