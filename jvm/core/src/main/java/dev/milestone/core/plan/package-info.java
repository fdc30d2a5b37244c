/** Actions, the recipes made of them, and plans. */
package dev.milestone.core.plan;
