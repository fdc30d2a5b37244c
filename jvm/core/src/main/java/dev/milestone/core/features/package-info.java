/** Protean's feature set (PFS) as data: what is known of a function in one state of its IR. */
package dev.milestone.core.features;
