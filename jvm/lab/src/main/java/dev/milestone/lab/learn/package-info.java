/** The labels of time, size and energy that the forecasting models learn from (RLDBG). */
package dev.milestone.lab.learn;
