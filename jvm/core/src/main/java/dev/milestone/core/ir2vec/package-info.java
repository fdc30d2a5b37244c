/** IR2Vec as data: its entities, their weights in a piece of code, and their vectors. */
package dev.milestone.core.ir2vec;
