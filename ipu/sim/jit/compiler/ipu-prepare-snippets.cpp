//===-- ipu-prepare-snippets.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Links the bitcode of the instructions' definitions into what the translator
// inlines, and writes that as a string literal:
//
//   ipu-prepare-snippets OUTPUT BITCODE...
//
// Translated code has no slow paths. An instruction that would take one has
// changed nothing yet, so it can leave the region and be interpreted instead.

#include "ipu/sim/jit/compiler/RunPasses.h"
#include "ipu/sim/jit/compiler/Snippets.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/IPO/Internalize.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace ipu::sim::jit;
using namespace llvm;

/// Beyond this many instructions of LLVM's, a call costs little in comparison.
static constexpr unsigned LargestSnippet = 800;

static bool isSnippet(const GlobalValue &Value) {
  return Value.getName().starts_with("ipu.");
}

/// Names each instance of a template after its annotation.
static void nameSnippets(Module &M) {
  GlobalVariable *Annotations = M.getNamedGlobal("llvm.global.annotations");
  for (const Use &Each : Annotations->getInitializer()->operands()) {
    auto *Fields = cast<Constant>(Each);
    auto GetValue = [&](unsigned Field) {
      return cast<GlobalVariable>(Fields->getOperand(Field))->getInitializer();
    };
    auto *Number = cast<ConstantInt>(GetValue(4)->getAggregateElement(0u));
    auto *F = cast<Function>(Fields->getOperand(0));
    F->setName(cast<ConstantDataArray>(GetValue(1))->getAsCString() +
               Twine(Number->getZExtValue()));
    F->setLinkage(GlobalValue::ExternalLinkage);
    F->setComdat(nullptr);
  }
  for (GlobalVariable &List : make_early_inc_range(M.globals()))
    if (List.hasAppendingLinkage())
      List.eraseFromParent();
}

static bool isSlow(const BasicBlock &Block) {
  return any_of(Block, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && (Call->getCallingConv() == CallingConv::PreserveMost ||
                    Call->doesNotReturn());
  });
}

/// Makes \p F leave as soon as it could return only through a slow path.
static void cutSlowPaths(Function &F) {
  df_iterator_default_set<BasicBlock *> Seen;
  SmallPtrSet<BasicBlock *, 16> Quick;
  for (BasicBlock &Block : F)
    if (isSlow(Block))
      Seen.insert(&Block);
  for (BasicBlock &Block : F)
    if (isa<ReturnInst>(Block.getTerminator()))
      for (BasicBlock *Before : inverse_depth_first_ext(&Block, Seen))
        Quick.insert(Before);

  MDBuilder Weights(F.getContext());
  for (BasicBlock &Block : F) {
    auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    if (!Quick.contains(&Block)) {
      IRBuilder<> Builder(&Block, Block.getFirstInsertionPt());
      CallInst *Call =
          Builder.CreateCall(F.getParent()->getFunction(snippets::Leave));
      changeToUnreachable(Call->getNextNode());
    } else if (Branch && Branch->isConditional()) {
      bool First = Quick.contains(Branch->getSuccessor(0));
      if (First != Quick.contains(Branch->getSuccessor(1)))
        Branch->setMetadata(LLVMContext::MD_prof,
                            First ? Weights.createLikelyBranchWeights()
                                  : Weights.createUnlikelyBranchWeights());
    }
  }
  removeUnreachableBlocks(F);
}

/// Returns whether there was a call to inline.
static bool inlineCalls(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Function *Callee = Call->getCalledFunction();
          Callee && !Callee->isDeclaration() && !Call->isNoInline())
        Calls.push_back(Call);
  return count_if(Calls, [](CallBase *Call) {
    InlineFunctionInfo Info;
    return InlineFunction(*Call, Info).isSuccess();
  });
}

/// Whether \p V needs nothing but constants and the C library.
static bool isSelfContained(const Value *V) {
  if (const auto *F = dyn_cast<Function>(V))
    return F->isDeclaration() && !F->getName().starts_with("_Z");
  if (const auto *Variable = dyn_cast<GlobalVariable>(V))
    return Variable->isConstant() && Variable->hasInitializer() &&
           isSelfContained(Variable->getInitializer());
  const auto *Aggregate = dyn_cast<Constant>(V);
  return !Aggregate || (!isa<GlobalValue>(V) &&
                        all_of(Aggregate->operand_values(), isSelfContained));
}

static bool isWorthInlining(const Function &F) {
  return !isSlow(F.getEntryBlock()) &&
         F.getInstructionCount() <= LargestSnippet &&
         all_of(instructions(F), [](const Instruction &I) {
           return all_of(I.operand_values(), isSelfContained);
         });
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  ExitOnError Check("ipu-prepare-snippets: ");
  LLVMContext Context;
  Module M("snippets", Context);
  for (const char *Path : ArrayRef(Argv + 2, Argv + Argc)) {
    SMDiagnostic Problem;
    std::unique_ptr<Module> Part = parseIRFile(Path, Problem, Context);
    if (!Part || Linker::linkModules(M, std::move(Part)))
      Check(createStringError("cannot link " + Twine(Path)));
  }

  nameSnippets(M);
  for (Function &F : M)
    if (isSnippet(F) && !F.isDeclaration())
      do
        cutSlowPaths(F);
      while (F.getInstructionCount() < 10 * LargestSnippet && inlineCalls(F));
  internalizeModule(M, isSnippet);
  runPasses(M, "globaldce,function(sroa,adce,simplifycfg,early-cse,"
               "instcombine<no-verify-fixpoint>,jump-threading,gvn,"
               "instcombine<no-verify-fixpoint>,adce,simplifycfg)");
  for (Function &F : M)
    if (F.getName().starts_with(snippets::Instruction) && !isWorthInlining(F))
      F.setLinkage(GlobalValue::InternalLinkage);
  // They have done their work, and would only slow each translation.
  if (Function *Assume = M.getFunction("llvm.assume"))
    for (User *Call : make_early_inc_range(Assume->users()))
      cast<Instruction>(Call)->eraseFromParent();
  runPasses(M, "globaldce,function(adce),strip");
  if (verifyModule(M, &errs()))
    return 1;

  std::string Bitcode;
  raw_string_ostream BitcodeStream(Bitcode);
  WriteBitcodeToFile(M, BitcodeStream);
  Check(writeToOutput(Argv[1], [&](raw_ostream &OS) {
    (OS << '"').write_escaped(Bitcode) << "\"\n";
    return Error::success();
  }));
}
