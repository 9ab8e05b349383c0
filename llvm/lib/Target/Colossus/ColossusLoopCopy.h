//===-- ColossusLoopCopy.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPCOPY_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPCOPY_H

namespace llvm {

class DominatorTree;
class Loop;
class LoopInfo;
class ScalarEvolution;
class Twine;
class Value;

/// Makes a copy of \p L that runs in its place if \p Condition holds, and
/// returns it. L is one block in simplified form, with one exit. Its preheader
/// computes Condition and comes to end in the choice; L gets a new one.
Loop &copyColossusLoop(Loop &L, Value *Condition, const Twine &Suffix,
                       LoopInfo &LI, DominatorTree &DT, ScalarEvolution &SE);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSLOOPCOPY_H
