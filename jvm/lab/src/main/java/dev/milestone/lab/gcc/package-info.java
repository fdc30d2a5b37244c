/** GCC's switches and parameters: which are safe, what they do to a file, and their replay. */
package dev.milestone.lab.gcc;
