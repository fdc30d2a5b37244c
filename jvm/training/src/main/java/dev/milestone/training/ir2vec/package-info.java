/** Trains IR2Vec's vocabulary on the corpus. */
package dev.milestone.training.ir2vec;
