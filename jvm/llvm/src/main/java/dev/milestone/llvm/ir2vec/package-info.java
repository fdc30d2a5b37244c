/** IR2Vec's two encodings (VenkataKeerthy et al., TACO 2020), and the triplets of its training. */
package dev.milestone.llvm.ir2vec;
