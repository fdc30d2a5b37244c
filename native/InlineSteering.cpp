#include "native/InlineSteering.h"

#include "native/LlvmInternals.h"
#include "native/features/SiteFeatures.h"

#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;

namespace milestone {
namespace {

class SteeredAdvisor final : public InlineAdvisor {
public:
  SteeredAdvisor(Module &M, FunctionAnalysisManager &Functions,
                 std::unique_ptr<InlineAdvisor> Default, const Plan &P,
                 std::vector<CallSite> *Sites)
      : InlineAdvisor(M, Functions), Default(std::move(Default)),
        Params(internals::inlineParams(static_cast<DefaultInlineAdvisor &>(*this->Default))),
        StockParams(Params), P(P), Sites(Sites), Describer(Functions) {}

  void onPassEntry(LazyCallGraph::SCC *) override { Describer.forgetCaller(); }

private:
  /// A step for this very call wins over one for all calls of its callee, and that over one for
  /// the whole caller.
  const Step *stepFor(StringRef Caller, StringRef Callee, int Site) const {
    auto Rank = [](const Step *S) { return S->Text.empty() ? 0 : S->Site == 0 ? 1 : 2; };
    const Step *Found = nullptr;
    for (const Step &S : P.recipeOf(Caller))
      if (S.What == Verb::InlineThreshold &&
          (S.Text.empty() || (S.Text == Callee && (S.Site == 0 || S.Site == Site))) &&
          (!Found || Rank(&S) >= Rank(Found)))
        Found = &S;
    return Found;
  }

  std::unique_ptr<InlineAdvice> getAdviceImpl(CallBase &Call) override {
    Params = StockParams;
    if (getMandatoryKind(Call, FAM, getCallerORE(Call)) != MandatoryInliningKind::NotMandatory)
      return Default->getAdvice(Call);
    Function &Callee = *Call.getCalledFunction();
    StringRef Caller = Call.getCaller()->getName();
    int Site = ++Met[{Caller.str(), Callee.getName().str()}];
    const Step *S = stepFor(Caller, Callee.getName(), Site);
    // Code in a section of its own, such as .ramfunc, leaves it only where stock would inline it.
    bool IsPlaced = Callee.hasSection() && Callee.getSection() != Call.getCaller()->getSection();
    if (S && S->Number >= 0 && IsPlaced)
      S = nullptr;
    std::vector<double> Features;
    if (P.DescribesCallSites && !IsPlaced)
      Features = Describer.of(Call, stockInlines(Call));
    if (S) {
      Params.OptSizeThreshold = Params.OptMinSizeThreshold = Params.DefaultThreshold = S->Number;
      if (!S->Text.empty())
        Params.ColdThreshold = Params.ColdCallSiteThreshold = S->Number;
    }
    std::unique_ptr<InlineAdvice> Advice =
        S && S->Number < 0 ? std::make_unique<InlineAdvice>(this, Call, getCallerORE(Call), false)
                           : Default->getAdvice(Call);
    if (Sites)
      Sites->push_back({Caller.str(), Callee.getName().str(), Site, instructionsOf(Callee),
                        Advice->isInliningRecommended(), std::move(Features)});
    if (Advice->isInliningRecommended())
      Describer.forgetCaller();
    return Advice;
  }

  /// While the parameters are stock's.
  bool stockInlines(CallBase &Call) {
    std::unique_ptr<InlineAdvice> Advice = Default->getAdvice(Call);
    Advice->recordUnattemptedInlining();
    return Advice->isInliningRecommended();
  }

  /// Counted once, since a large function may have thousands of callers.
  unsigned instructionsOf(const Function &F) {
    unsigned &Count = Instructions[F.getName()];
    if (Count == 0)
      for (const BasicBlock &Block : F)
        Count += Block.sizeWithoutDebug();
    return Count;
  }

  std::unique_ptr<InlineAdvisor> Default;
  InlineParams &Params;
  const InlineParams StockParams;
  const Plan &P;
  std::vector<CallSite> *Sites;
  features::SiteFeatures Describer;
  std::map<std::pair<std::string, std::string>, int> Met;
  StringMap<unsigned> Instructions;
};

} // namespace

void steerInliner(const Plan &P, Module &M, ModuleAnalysisManager &Analyses,
                  std::vector<CallSite> *Sites) {
  auto *Result = Analyses.getCachedResult<InlineAdvisorAnalysis>(M);
  if (!Result || !dynamic_cast<DefaultInlineAdvisor *>(Result->getAdvisor()))
    return;
  std::unique_ptr<InlineAdvisor> &Advisor = internals::advisor(*Result);
  auto &Functions = Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  Advisor = std::make_unique<SteeredAdvisor>(M, Functions, std::move(Advisor), P, Sites);
}

} // namespace milestone
