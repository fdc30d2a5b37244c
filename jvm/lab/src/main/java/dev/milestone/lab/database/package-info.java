/** The SQLite file that holds labels and tuning trials. */
package dev.milestone.lab.database;
