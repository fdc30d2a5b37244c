// A plan as Java lowers it: the steps to carry out for the module and for each function.
// The enums mirror dev.milestone.core.plan.Step.
#pragma once

#include "native/Wire.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"

#include <vector>

namespace milestone {

/// A place in the stock pipeline, in the order in which a function first meets them.
enum class Point { Start, Inliner, Optimiser, Vectoriser, Last, Codegen };

enum class Verb {
  Skip,
  Run,
  SetAttribute,
  RemoveAttribute,
  InlineThreshold,
  Keep,
  Set,
  Hint,
  Count
};

struct Step {
  Verb What;
  /// For Skip, the start of the stage that holds the pass: Start, Inliner, Optimiser or Codegen.
  Point Where;
  std::string Text;
  /// For Skip, which run of the pass within its stage, from 1; 0 is every run.
  int Number;
  /// Which of the function's loops, or of its calls of the callee in Text, from 1; 0 is all.
  int Site;
};

using Recipe = std::vector<Step>;

class Plan {
public:
  Plan() : Recipes(1) {}
  explicit Plan(WireReader &Wire);

  const Recipe &recipeOf(llvm::StringRef Function) const;
  const Recipe &moduleRecipe() const { return Module; }
  /// Whether any function has such a step.
  bool has(llvm::function_ref<bool(const Step &)> Matches) const;
  /// Whether it is what the default constructor makes: the host's own pipeline, measured plainly.
  bool isEmpty() const;

  /// The stock pipeline as `opt` names it; empty where the host has its own.
  std::string Pipeline;
  /// The pass up to which all stays stock, so that a profile matches; or empty.
  std::string StockUntil;
  /// Whether a trial may take the size of a function from an earlier one, and give an estimate.
  bool Reuses = false;
  /// Whether a trial reports the inliner's decisions.
  bool ListsCallSites = false;
  /// Whether each of those comes with its features.
  bool DescribesCallSites = false;
  /// By function, how often its branches went each way in a run. UseProfile.cpp reads the text.
  llvm::StringMap<std::string> Counts;

private:
  Recipe Module;
  /// The first is empty.
  std::vector<Recipe> Recipes;
  llvm::StringMap<size_t> RecipeIndex;
};

} // namespace milestone
