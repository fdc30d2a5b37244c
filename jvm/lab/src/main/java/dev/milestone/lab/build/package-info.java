/** Runs a user's own build, and puts objects of our choosing into it. */
package dev.milestone.lab.build;
