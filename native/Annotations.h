// The user's annotate("milestone:...") attributes, which clang lists in llvm.global.annotations.
// dev.milestone.core.goal.Annotations says what they mean.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Module.h"

#include <vector>

namespace milestone {

/// The texts of the steps that dev.milestone.core.plan.GoalActions names.
inline constexpr llvm::StringLiteral DropAnnotationsStep = "milestone-drop-annotations";
inline constexpr llvm::StringLiteral KeepApartStep = "milestone-keep-apart";
inline constexpr llvm::StringLiteral KeepMarksStep = "marks";
inline constexpr llvm::StringLiteral KeepAnnotationStep = "annotation";

struct Annotation {
  llvm::GlobalObject *Subject;
  /// What follows "milestone:".
  llvm::StringRef Text;
};

std::vector<Annotation> annotationsOf(const llvm::Module &M);

/// Takes our entries off the list, where each counts as a use of its function's address.
void dropAnnotations(llvm::Module &M, llvm::function_ref<bool(llvm::StringRef)> Keeps);

/// Keeps the inliner from copying a function that has a goal into this one, if it has another.
void keepGoalsApart(llvm::Function &Caller);

} // namespace milestone
