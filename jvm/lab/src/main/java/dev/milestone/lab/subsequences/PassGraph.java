package dev.milestone.lab.subsequences;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Protean's pass-pair graph. It has a node for each pass, and the weight between two is how often
 * one directly follows the other.
 */
final class PassGraph {
  private final List<String> sequence;
  private final List<String> names;
  private final int[][] weights;

  PassGraph(List<String> sequence) {
    this.sequence = List.copyOf(sequence);
    names = sequence.stream().distinct().toList();
    weights = new int[names.size()][names.size()];
    for (int index = 1; index < sequence.size(); index++) {
      int first = names.indexOf(sequence.get(index - 1));
      int second = names.indexOf(sequence.get(index));
      weights[first][second]++;
      weights[second][first]++;
    }
  }

  int passes() {
    return names.size();
  }

  /**
   * Agglomerative clustering. It joins the two clusters with the most weight between them, relative
   * to the product of their degrees: those that are neighbours most often beyond chance. Under the
   * total or the average weight, the cluster of instcombine and simplifycfg, which are next to
   * nearly everything, swallows most of the rest. The earliest pair wins a tie.
   *
   * <p>The clusters are in the order of their runs' mean position, so that one after another they
   * resemble the sequence. Their passes are in order of first appearance.
   */
  List<List<String>> clusters(int count) {
    List<List<Integer>> clusters = new ArrayList<>();
    for (int pass = 0; pass < passes(); pass++) {
      clusters.add(new ArrayList<>(List.of(pass)));
    }
    while (clusters.size() > count) {
      int keeper = 0;
      int joiner = 1;
      double strongest = -1;
      for (int first = 0; first < clusters.size(); first++) {
        for (int second = first + 1; second < clusters.size(); second++) {
          double linkage = linkage(clusters.get(first), clusters.get(second));
          if (linkage > strongest) {
            strongest = linkage;
            keeper = first;
            joiner = second;
          }
        }
      }
      clusters.get(keeper).addAll(clusters.remove(joiner));
      clusters.get(keeper).sort(Comparator.naturalOrder());
    }
    return clusters.stream()
        .map(cluster -> cluster.stream().map(names::get).toList())
        .sorted(Comparator.comparingDouble(this::meanPosition))
        .toList();
  }

  private double meanPosition(List<String> cluster) {
    return IntStream.range(0, sequence.size())
        .filter(position -> cluster.contains(sequence.get(position)))
        .average()
        .orElseThrow();
  }

  private double linkage(List<Integer> first, List<Integer> second) {
    int total = 0;
    for (int one : first) {
      for (int other : second) {
        total += weights[one][other];
      }
    }
    return (double) total / (degree(first) * degree(second));
  }

  private int degree(List<Integer> cluster) {
    return cluster.stream().mapToInt(pass -> IntStream.of(weights[pass]).sum()).sum();
  }
}
