//===-- Advice.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/profile/Advice.h"
#include "ipu/analysis/profile/Issue.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/support/Printable.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFUnit.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace ipu;
using namespace llvm;

void Advice::print(raw_ostream &OS) const {
  OS << "  " << Seen << "\n    " << Remedy << "\n";
}

json::Object Advice::toJSON() const {
  json::Object Entry{{"kind", Kind},
                     {"text", Seen + " " + Remedy},
                     {"cycles", std::llround(Cycles)}};
  addPlace(Place, Entry);
  if (!Tiles.empty())
    Entry["tiles"] = Tiles.str();
  return Entry;
}

void ipu::rankAdvice(std::vector<Advice> &All, double LeastCycles) {
  std::map<std::pair<std::string, std::string>, Advice> Merged;
  for (const Advice &A : std::exchange(All, {}))
    if (auto [Entry, IsNew] = Merged.try_emplace({A.Seen, A.Remedy}, A); !IsNew)
      Entry->second.Cycles += A.Cycles;
  copy_if(make_second_range(Merged), std::back_inserter(All),
          [&](const Advice &A) { return A.Cycles >= LeastCycles; });
  sort(All, [](const Advice &A, const Advice &B) {
    return std::tie(B.Cycles, A.Seen) < std::tie(A.Cycles, B.Seen);
  });
}

namespace {
/// Why the compiler calls a routine that the source does not name.
struct Routine {
  const char *Work, *Remedy;
};

struct Reason {
  std::string Cause, Remedy;
};

/// What a loop's instructions are, as far as they have run.
struct Body {
  Body(const ProgramCosts &Costs, const HotLoop &L);

  bool IsOnSupervisor = false;
  /// The costliest callee, and a branch other than the loop's own, or 0.
  uint32_t Callee = 0, Branch = 0;
  double OwnCycles = 0;
  unsigned Issues = 0, Singles = 0;
  /// The longest constant step of a pointer, in elements, and how many do step.
  unsigned Stride = 0, Steps = 0;
  bool HasScalars = false, HasVectors = false, HasSum = false;
};

class Adviser {
public:
  explicit Adviser(const ProgramCosts &Costs) : Costs(Costs) {}

  void examineCall(uint32_t PC, uint32_t Callee, double Cycles);
  void examineLoop(const HotLoop &L);

  std::vector<Advice> Found;

private:
  bool isUnoptimised(uint32_t PC);
  std::optional<Reason> findObstacle(const HotLoop &L, const Body &B);
  std::optional<Reason> explainBranch(const HotLoop &L, const Body &B);
  Reason explainScalars(const HotLoop &L, const Body &B);
  bool hasVectorCopy(const HotLoop &L);

  const ProgramCosts &Costs;
  std::unique_ptr<object::ObjectFile> Object;
  std::unique_ptr<DWARFContext> DWARF;
};
} // namespace

static std::optional<Routine> findRoutine(StringRef Name) {
  if (!Name.consume_front("__"))
    return std::nullopt;
  Name.consume_front("supervisor_");
  if (Name.starts_with("st8") || Name.starts_with("st16"))
    return Routine{"a store of less than 32 bits",
                   "Store whole words, such as a half2 or four chars at once."};
  if (Name.starts_with("st32"))
    return Routine{"a misaligned store", "Align the data to 4 bytes."};
  if (!isDigit(Name.empty() ? 0 : Name.back()) && !Name.starts_with("fix") &&
      !Name.starts_with("float"))
    return std::nullopt;
  if (Name.contains("df"))
    return Routine{"double arithmetic",
                   "Use float, and give each constant its f, as in 0.5f."};
  if (Name.contains("sf"))
    return Routine{"float arithmetic in software",
                   "Do it in worker code, which has the floating-point unit."};
  if (Name.contains("div") || Name.contains("mod"))
    return Routine{"integer division",
                   "Divide an unsigned value by a power of two, or move the "
                   "division out of the loop."};
  return std::nullopt;
}

static bool isVector(const InstructionForm &Form) {
  return Form.InputLanes >= (getPrecision(Form) == LaneType::F32 ? 2 : 4);
}

static bool writes(const std::optional<Instruction> &I, uint32_t AuxRegister) {
  return I && any_of(zip_first(I->Form->Operands, I->Operands), [&](auto Pair) {
           auto [Operand, First] = Pair;
           return Operand.IsWritten && !Operand.isMain() &&
                  AuxRegister - First < Operand.numRegisters();
         });
}

/// Whether \p I adds to a register that nothing else in the loop sets.
static bool keepsSum(const Instruction &I, ArrayRef<Issue> All) {
  uint32_t Sum = I.Operands[0];
  return I.Form->Computes == Formula::FloatAdd &&
         (I.Operands[1] == Sum || I.Operands[2] == Sum) &&
         all_of(All, [&](const Issue &Other) {
           const Instruction *Arithmetic = Other.getArithmetic();
           return (Arithmetic &&
                   Arithmetic->Form->Computes == Formula::FloatAdd) ||
                  (!writes(Other.Main, Sum) && !writes(Other.Aux, Sum));
         });
}

/// By how many elements a load or a store moves its pointer, if by a constant.
static unsigned getStride(const Issue &I) {
  if (!I.is(InstructionRole::Memory))
    return 0;
  ArrayRef<OperandInfo> Operands = I.Main->Form->Operands;
  bool Steps = Operands.size() > 1 && Operands.end()[-2].IsWritten &&
               Operands.back().Kind == OperandKind::Signed;
  return Steps ? std::abs(int32_t(I.Main->Operands[Operands.size() - 1])) : 0;
}

Body::Body(const ProgramCosts &Costs, const HotLoop &L) {
  std::vector<Issue> All;
  double Most = 0;
  // A loop that ends in a plain jump has its test elsewhere.
  bool LacksTest =
      Issue(Costs.getProgram(), L.Control).is(InstructionRole::Jump);
  for (const auto &[PC, Cost] : Costs.instructions(L.Begin, L.End)) {
    const Issue &I = All.emplace_back(Costs.getProgram(), PC);
    IsOnSupervisor |= Cost.ByContext[SupervisorContext] > Cost.Cycles / 2;
    for (auto [Entry, Cycles] : Cost.Callees)
      if (Cycles > Most)
        std::tie(Callee, Most) = std::pair(Entry, Cycles);
    OwnCycles += Cost.Cycles;
    if (PC == L.Control)
      continue;
    if (!Branch && I.is(InstructionRole::Branch) &&
        !std::exchange(LacksTest, false))
      Branch = PC;
    if (unsigned Step = getStride(I)) {
      Stride = std::max(Stride, Step);
      ++Steps;
    }
    ++Issues;
    Singles += !I.Aux;
  }
  for (const Issue &I : All)
    if (const Instruction *Arithmetic = I.getArithmetic()) {
      (isVector(*Arithmetic->Form) ? HasVectors : HasScalars) = true;
      HasSum |= keepsSum(*Arithmetic, All);
    }
}

void Adviser::examineCall(uint32_t PC, uint32_t Callee, double Cycles) {
  const SourceLocation *Place = findUsersFrame(Costs.lookUp(PC));
  StringRef Name = Costs.lookUp(Callee).back().Function;
  if (std::optional<Routine> R = Place ? findRoutine(Name) : std::nullopt)
    Found.push_back(
        {"costly-routine",
         formatv("{0} calls {1}, for {2}.", describeFrame({PC, Place, false}),
                 printable(Name), R->Work),
         R->Remedy,
         Cycles,
         {},
         *Place,
         PC});
}

/// Clang promises to describe every call only in a function that it optimises.
bool Adviser::isUnoptimised(uint32_t PC) {
  if (!DWARF) {
    Object = openObject(Costs.getProgram());
    DWARF = readDWARF(Object.get());
  }
  DWARFUnit *Unit = findEntryUnit(*DWARF, PC);
  SmallVector<DWARFDie> Chain;
  if (Unit && Unit->getVersion() >= 4)
    Unit->getInlinedChainForAddress(PC, Chain);
  return !Chain.empty() && Chain.back().find(dwarf::DW_AT_frame_base) &&
         !Chain.back().find(
             {dwarf::DW_AT_call_all_calls, dwarf::DW_AT_GNU_all_call_sites});
}

/// What rules out both `rpt` and vectors.
std::optional<Reason> Adviser::findObstacle(const HotLoop &L, const Body &B) {
  if (isUnoptimised(L.Control))
    return Reason{"it was compiled without optimisation", "Build with -O2."};
  if (B.IsOnSupervisor)
    return Reason{"it runs on the supervisor",
                  "Move it to worker code, which has rpt, bundles and the "
                  "floating-point unit."};
  if (B.Callee) {
    StringRef Name = Costs.lookUp(B.Callee).back().Function;
    std::string Cause =
        "it calls " + printable(Name.empty() ? StringRef(NoSymbol) : Name);
    if (std::optional<Routine> R = findRoutine(Name))
      return Reason{Cause + ", for " + R->Work, R->Remedy};
    return Reason{Cause, "Have that inlined, or move it out of the loop."};
  }
  if (B.Branch) {
    const SourceLocation *Place = findUsersFrame(Costs.lookUp(B.Branch));
    return Reason{"it has a branch at " +
                      describeLine({B.Branch, Place ? Place : L.Place, false}),
                  "Compute both values and choose one with ?:, or move the "
                  "test out of the loop."};
  }
  return std::nullopt;
}

/// Nothing if the loop is better as it is.
std::optional<Reason> Adviser::explainBranch(const HotLoop &L, const Body &B) {
  // A rpt repeats only bundles, and the compiler will not pad too many.
  constexpr unsigned FreePadding = 8;
  if (B.Singles > FreePadding && 2 * B.Singles > B.Issues)
    return std::nullopt;
  if (Issue(Costs.getProgram(), L.Control).Main->opcode() != Opcode::BRNZDEC_mt)
    return Reason{"its count is not known when it starts",
                  "Give it a plain counter, and a bound that it does not "
                  "change."};
  unsigned Bits = Costs.getProgram().getArchitecture().RepeatCountBits;
  return Reason{formatv("its count may be over {0:N}", (1u << Bits) - 1),
                "Bound the count with rptsize_t or __builtin_assume."};
}

/// Whether the compiler has made vector code of the same lines, which has run
/// less than \p L.
bool Adviser::hasVectorCopy(const HotLoop &L) {
  auto GetLine = [&](uint32_t PC) {
    const SourceLocation *Frame = findUsersFrame(Costs.lookUp(PC));
    return Frame ? Frame->Line : 0;
  };
  SmallVector<unsigned> Lines;
  for (uint32_t PC = L.Begin; PC < L.End; PC += 4)
    Lines.push_back(GetLine(PC));
  auto [PC, End] = Costs.findFunction(L.Begin);
  while (PC < End) {
    Issue I(Costs.getProgram(), PC);
    if (const Instruction *Arithmetic = I.getArithmetic();
        Arithmetic && isVector(*Arithmetic->Form) && GetLine(I.End - 4) &&
        is_contained(Lines, GetLine(I.End - 4)))
      return true;
    PC = I.End;
  }
  return false;
}

Reason Adviser::explainScalars(const HotLoop &L, const Body &B) {
  if (hasVectorCopy(L))
    return {"its vector copy was passed over at run time",
            "Align its arrays to 8 bytes, keep them from overlapping, and give "
            "it longer runs."};
  // A longer step is more than unrolling would give.
  if (B.Stride > std::max(B.Steps, 1u) && B.Stride * 4 > B.Issues)
    return {formatv("it steps through an array by {0} elements", B.Stride),
            "Make neighbouring turns use neighbouring elements: swap the "
            "loops, or give each worker a block."};
  if (B.HasSum)
    return {"vectors would change the order of its sum",
            "Allow that with -ffast-math, or keep the sum in a float2."};
  return {"its elements may not be consecutive and aligned",
          "Walk each array in order from a multiple of 8 bytes; "
          "-Rpass-analysis=loop-vectorize says more."};
}

void Adviser::examineLoop(const HotLoop &L) {
  const Body B(Costs, L);
  // A loop round a large function has little to gain.
  if (B.OwnCycles < L.Cycles / 10 &&
      !findRoutine(Costs.lookUp(B.Callee).back().Function))
    return;
  auto Add = [&](StringRef Kind, StringRef Lack, const Reason &Why) {
    Found.push_back(
        {Kind,
         formatv("The loop in {0} {1}: {2}.",
                 describeFrame({L.Control, L.Place, false}), Lack, Why.Cause),
         Why.Remedy,
         L.Cycles,
         {},
         *L.Place,
         L.Control});
  };
  const bool IsScalar = B.HasScalars && !B.HasVectors;
  if (!L.IsRepeat) {
    if (std::optional<Reason> Why = findObstacle(L, B))
      return Add("missed-rpt",
                 IsScalar ? "has no rpt and no vectors" : "is no rpt", *Why);
    if (std::optional<Reason> Why = explainBranch(L, B))
      Add("missed-rpt", "is no rpt", *Why);
  }
  if (IsScalar)
    Add("missed-vectors", "has no vectors", explainScalars(L, B));
}

std::vector<Advice> ipu::adviseOnCode(const ProgramCosts &Costs,
                                      ArrayRef<HotLoop> Loops,
                                      double LeastCycles) {
  Adviser A(Costs);
  for (const HotLoop &L : Loops)
    if (L.IsInnermost && L.Place && L.Cycles >= LeastCycles)
      A.examineLoop(L);
  for (const auto &[PC, Cost] : Costs.instructions())
    for (auto [Callee, Cycles] : Cost.Callees)
      if (Cycles >= LeastCycles)
        A.examineCall(PC, Callee, Cycles);
  return std::move(A.Found);
}
