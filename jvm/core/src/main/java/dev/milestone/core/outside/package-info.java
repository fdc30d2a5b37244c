/** What a user's own model reads and answers, and how its scores reach the search. */
package dev.milestone.core.outside;
