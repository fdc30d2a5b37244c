/** The differential campaign: runs programs under many plans, and compares each with stock. */
package dev.milestone.lab.differential;
