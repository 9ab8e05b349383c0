//===-- ColossusFallbacks.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Describes a variable by its fallback wherever it has no place of its own:
//
//   DBG_VALUE $m1, "i"                     DBG_VALUE $m1, "i"
//   DBG_VALUE 0, ".fallback", + done  =>
//   ld32 $m1, $m0                          ld32 $m1, $m0
//                                          DBG_VALUE 0, "i", + done
//
// This runs after LiveDebugValues, when each block starts by saying where its
// variables are, and nothing that it says outlasts it.

#include "ColossusFallbacks.h"
#include "ColossusVariableTrail.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-fallbacks"

static constexpr StringLiteral FallbackName = ".fallback",
                               VersionName = ".version";

static bool isStandIn(const DILocalVariable &V) {
  return V.isArtificial() &&
         (V.getName() == FallbackName || V.getName() == VersionName);
}

static DILocalVariable *getStandIn(const DILocalVariable &V, StringRef Name) {
  return DILocalVariable::get(
      V.getContext(), V.getScope(), Name, /*File=*/nullptr, /*Line=*/0,
      V.getType(), /*Arg=*/0, DINode::FlagArtificial, /*AlignInBits=*/0,
      MDTuple::get(V.getContext(), const_cast<DILocalVariable *>(&V)));
}

DILocalVariable *Colossus::getFallback(const DILocalVariable &V) {
  return getStandIn(V, FallbackName);
}

DILocalVariable *Colossus::getVersion(const DILocalVariable &V) {
  return getStandIn(V, VersionName);
}

const DILocalVariable &Colossus::getOriginal(const DILocalVariable &V) {
  // A function that is split off has copies of the variables, without these.
  const MDTuple *Notes = isStandIn(V) ? V.getAnnotations().get() : nullptr;
  return Notes ? *cast<DILocalVariable>(Notes->getOperand(0)) : V;
}

namespace {
/// The DBG_VALUEs that hold for a variable at some point of a block.
class Descriptions {
public:
  void add(const MachineInstr &Value);
  /// Describes the variable before \p MI, and forgets what that overwrites.
  void pass(MachineInstr &MI);

private:
  const MachineInstr *Own = nullptr, *Fallback = nullptr;
  /// What was last given in place of its own.
  const MachineInstr *Used = nullptr;
  int64_t Version = 0;
  SmallMapVector<int64_t, const MachineInstr *, 2> Versions;
};

class ColossusFallbacks : public MachineFunctionPass {
public:
  static char ID;

  ColossusFallbacks() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusFallbacks::ID = 0;
INITIALIZE_PASS(ColossusFallbacks, DEBUG_TYPE,
                "Colossus fallbacks of variables", false, false)

FunctionPass *llvm::createColossusFallbacksPass() {
  return new ColossusFallbacks;
}

void Descriptions::add(const MachineInstr &Value) {
  const MachineInstr *Known = Value.isUndefDebugValue() ? nullptr : &Value;
  if (!isStandIn(*Value.getDebugVariable())) {
    Own = Known;
    Used = nullptr;
  } else if (Value.getDebugVariable()->getName() == FallbackName) {
    Fallback = Known;
  } else {
    Version = Known ? Value.getDebugOperand(0).getImm() : 0;
  }
}

void Descriptions::pass(MachineInstr &MI) {
  if (Own && Version && isPlainRegister(*Own))
    Versions[Version] = Own;
  const MachineInstr *Best =
      Versions.contains(Version) ? Versions.lookup(Version) : Fallback;
  // A caller's frame is shown as at its call, whose callee has the registers.
  if (MI.isCall() && Fallback && !ends(MI, *Fallback) &&
      (!Own || ends(MI, *Own))) {
    Own = nullptr;
    Best = Fallback;
  }
  if (!Own && Used != Best) {
    MachineInstr *Copy = MI.getMF()->CloneMachineInstr(Best ? Best : Used);
    MI.getParent()->insert(MI, Copy);
    Copy->getDebugVariableOp().setMetadata(
        &getOriginal(*Copy->getDebugVariable()));
    if (!Best)
      endValue(*Copy);
    Used = Best;
  }

  for (const MachineInstr **Value : {&Own, &Fallback, &Used})
    if (*Value && ends(MI, **Value))
      *Value = nullptr;
  Versions.remove_if([&](auto &Known) { return ends(MI, *Known.second); });
}

static DebugVariable getName(const MachineInstr &Value) {
  return {&getOriginal(*Value.getDebugVariable()), std::nullopt,
          Value.getDebugLoc().getInlinedAt()};
}

static void useFallbacks(MachineBasicBlock &MBB) {
  SmallVector<MachineInstr *> StandIns;
  MapVector<DebugVariable, Descriptions> Variables;
  for (MachineInstr &MI : MBB)
    if (MI.isDebugValue() && isStandIn(*MI.getDebugVariable())) {
      StandIns.push_back(&MI);
      if (!isStandIn(*getName(MI).getVariable()))
        Variables.try_emplace(getName(MI));
    }

  for (MachineInstr &MI : MBB) {
    if (!MI.isMetaInstruction())
      for (Descriptions &Known : make_second_range(Variables))
        Known.pass(MI);
    else if (MI.isDebugValue() && Variables.contains(getName(MI)))
      Variables[getName(MI)].add(MI);
  }
  for (MachineInstr *Value : StandIns)
    Value->eraseFromParent();
}

bool ColossusFallbacks::runOnMachineFunction(MachineFunction &MF) {
  if (!MF.getFunction().getSubprogram())
    return false;
  for (MachineBasicBlock &MBB : MF)
    useFallbacks(MBB);
  return true;
}
