#include "native/Plan.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace milestone {

static Recipe readAction(WireReader &Wire) {
  Recipe Steps(Wire.number());
  for (Step &S : Steps) {
    S.What = static_cast<Verb>(Wire.number());
    S.Where = static_cast<Point>(Wire.number());
    S.Text = Wire.text();
    S.Number = static_cast<int>(Wire.number());
    S.Site = static_cast<int>(Wire.number());
  }
  return Steps;
}

static Recipe readRecipe(WireReader &Wire, ArrayRef<Recipe> Actions) {
  Recipe Steps;
  for (uint64_t Left = Wire.number(); Left > 0; --Left)
    append_range(Steps, Actions[Wire.number()]);
  return Steps;
}

Plan::Plan(WireReader &Wire) : Recipes(1) {
  Pipeline = Wire.text();
  StockUntil = Wire.text();
  Reuses = Wire.number();
  uint64_t Listing = Wire.number();
  ListsCallSites = Listing > 0;
  DescribesCallSites = Listing > 1;
  std::vector<Recipe> Actions(Wire.number());
  for (Recipe &Steps : Actions)
    Steps = readAction(Wire);
  Module = readRecipe(Wire, Actions);
  for (uint64_t Left = Wire.number(); Left > 0; --Left) {
    Recipes.push_back(readRecipe(Wire, Actions));
    for (uint64_t Functions = Wire.number(); Functions > 0; --Functions)
      RecipeIndex[Wire.text()] = Recipes.size() - 1;
  }
  for (uint64_t Left = Wire.number(); Left > 0; --Left) {
    StringRef Function = Wire.text();
    Counts[Function] = Wire.text();
  }
}

const Recipe &Plan::recipeOf(StringRef Function) const {
  return Recipes[RecipeIndex.lookup(Function)];
}

bool Plan::has(function_ref<bool(const Step &)> Matches) const {
  return any_of(Recipes, [&](const Recipe &Steps) { return any_of(Steps, Matches); });
}

bool Plan::isEmpty() const {
  return Pipeline.empty() && StockUntil.empty() && !Reuses && !ListsCallSites && Counts.empty() &&
         Module.empty() && RecipeIndex.empty();
}

} // namespace milestone
