/** What a tuning run tried and found, and the database that keeps it. */
package dev.milestone.lab.trials;
