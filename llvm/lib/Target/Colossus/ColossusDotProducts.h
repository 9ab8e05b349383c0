//===-- ColossusDotProducts.h -----------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSDOTPRODUCTS_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSDOTPRODUCTS_H

#include "llvm/IR/PassManager.h"

namespace llvm {

/// Runs after the vectorizers.
struct ColossusDotProductsPass : PassInfoMixin<ColossusDotProductsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSDOTPRODUCTS_H
