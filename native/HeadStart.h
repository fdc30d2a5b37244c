// Optimises a copy of a small module as stock while the JVM starts, on the guess that Java will ask
// for that first. A wrong guess costs time, and changes no result.
#pragma once

#include "native/Guard.h"
#include "native/Trial.h"

namespace milestone {

class HeadStart {
public:
  HeadStart(Host &H, const llvm::Module &M, llvm::StringRef Options);
  ~HeadStart();
  HeadStart(const HeadStart &) = delete;
  HeadStart &operator=(const HeadStart &) = delete;

  /// Whether the start-up is a large part of compiling it.
  static bool isSmall(const llvm::Module &M);

  /// Waits for the work. Call it before any other trial runs, since plans set global options.
  void finish();

  /// If T is yet to be optimised and the guess was right, puts the optimised trial in its place.
  bool standIn(std::unique_ptr<Trial> &T);

  Host &H;
  /// How optimising went, once it is finished.
  guard::Outcome Outcome;
  std::string Refusal;

private:
  std::unique_ptr<Trial> Stock;
  std::optional<guard::Task> Running;
};

} // namespace milestone
