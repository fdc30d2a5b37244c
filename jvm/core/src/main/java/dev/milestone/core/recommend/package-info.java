/** Protean's searches over the recipes of one subject: simulated annealing and the genetic one. */
package dev.milestone.core.recommend;
