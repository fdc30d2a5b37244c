/** Proposing plans, scoring them, and the search that joins the two. */
package dev.milestone.core.search;
