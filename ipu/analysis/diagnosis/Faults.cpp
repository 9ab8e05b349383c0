//===-- Faults.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Explains exceptions, aborts and stack overflows.

#include "ipu/analysis/diagnosis/ChipState.h"
#include "ipu/analysis/diagnosis/Overruns.h"
#include "ipu/analysis/unwind/FrameKeys.h"
#include "ipu/analysis/unwind/GraphPosition.h"
#include "ipu/arch/Syntax.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

static MemoryLayout findLayout(ChipState &Chip, unsigned Tile,
                               unsigned Context) {
  const Image &Program = *Chip.Dev.program(Tile);
  for (const auto &[V, Contexts] :
       findRunningVertices(Chip.Dev, Tile, Chip.status(Tile)))
    if (Contexts >> Context & 1)
      return MemoryLayout(Program, Tile, &V.Placed);
  return MemoryLayout(Program, Tile);
}

namespace {
/// Fills in a finding from one context of one tile.
class FaultExplainer {
public:
  FaultExplainer(ChipState &Chip, unsigned Tile, unsigned Context, Finding &F)
      : Chip(Chip), Tile(Tile), Context(Context), F(F),
        Status(Chip.status(Tile).Contexts[Context]),
        Program(Chip.Dev.program(Tile)),
        Layout(findLayout(Chip, Tile, Context)),
        Reader(Chip.Dev, Tile, Context) {}

  void explainException();
  void explainStackOverflow();

private:
  std::vector<LoadedInstruction> explainCode();
  void explainOperands(ArrayRef<LoadedInstruction> Issue);
  void explainAccesses(ArrayRef<Access> Accesses);
  void explainOverruns(const LoadedInstruction &I);
  SmallVector<std::string> describeOperand(const LoadedInstruction &I,
                                           unsigned N) const;
  std::string describeAddress(uint32_t Address) const;
  uint32_t readControl(uint16_t Index);

  ChipState &Chip;
  const unsigned Tile, Context;
  Finding &F;
  const ContextStatus &Status;
  const std::shared_ptr<const Image> Program;
  const MemoryLayout Layout;
  DeviceContextReader Reader;
};
} // namespace

std::string FaultExplainer::describeAddress(uint32_t Address) const {
  std::string Name = Layout.describe(Address);
  return formatv(Name.empty() ? "{0:x}" : "{0:x} ({1})", Address, Name);
}

uint32_t FaultExplainer::readControl(uint16_t Index) {
  auto Values = expectedToOptional(
      Chip.Dev.readRegister(Tile, Context, {RegisterId::Control, Index}));
  return Values ? Values->front() : 0;
}

/// Shows the instruction or bundle at the PC, and returns its parts.
std::vector<LoadedInstruction> FaultExplainer::explainCode() {
  std::vector<LoadedInstruction> Issue;
  std::optional<uint32_t> First = Reader.readWord(Status.PC);
  if (!First)
    return Issue;
  SmallVector<uint32_t, 2> Words = {*First};
  if (startsBundle(*First))
    Words.push_back(Reader.readWord(Status.PC + 4).value_or(0));

  SmallVector<std::string, 2> Texts;
  for (uint32_t Word : Words) {
    std::optional<Instruction> I = decode(Word);
    if (isSendPicP(*First))
      Texts.push_back("sendpicp");
    else if (!I)
      Texts.push_back(formatv(".word {0:x8}", Word));
    else
      Texts.push_back(printInstruction(Issue.emplace_back(*I, Reader)));
  }
  F.Details.push_back(
      formatv(Texts.size() == 1 ? "at {0}: {1}" : "at {0}: {{ {1} }",
              describeAddress(Status.PC), join(Texts, "; ")));

  uint8_t Built[4];
  Program->read(Status.PC, Built);
  // A graph's exchange code comes with its data, and is not in the image.
  const GraphMap *Graph = Program->getGraph();
  if (support::endian::read32le(Built) != *First &&
      !(Graph && Status.PC >= Graph->getData(Tile).Address))
    F.Details.push_back("this word has been overwritten since it was loaded");
  return Issue;
}

/// The parts of an operand's value, each as the instruction understands it.
SmallVector<std::string>
FaultExplainer::describeOperand(const LoadedInstruction &I, unsigned N) const {
  SmallVector<std::string> Parts;
  ArrayRef<uint32_t> Words = I.Values[N];
  OperandRole Role = getRole(I, N);
  if (Role == OperandRole::PackedAddresses) {
    PackedAddresses Packed(Words[0], Words[1]);
    return {"load " + describeAddress(Packed.get(PackedAddresses::FirstLoad)),
            "second load " +
                describeAddress(Packed.get(PackedAddresses::SecondLoad)),
            "store " + describeAddress(Packed.get(PackedAddresses::Store))};
  }
  if (Role == OperandRole::PackedStrides)
    return {formatv("{0:x} (strides {1}, {2} and {3})", Words[0],
                    getPackedStride(Words[0], 1), getPackedStride(Words[0], 2),
                    getPackedStride(Words[0], 3))};
  for (double Lane : getLanes(I, N))
    raw_string_ostream(Parts.emplace_back()) << format("%g", Lane);
  bool MayPoint =
      I.Form->Operands[N].Kind == OperandKind::M && Role != OperandRole::Index;
  if (Parts.empty())
    for (uint32_t Word : Words)
      Parts.push_back(MayPoint ? describeAddress(Word)
                               : formatv("{0:x}", Word));
  return Parts;
}

void FaultExplainer::explainOperands(ArrayRef<LoadedInstruction> Issue) {
  SmallVector<std::string> Texts;
  for (const LoadedInstruction &I : Issue) {
    for (auto [N, Operand] : enumerate(I.Form->Operands)) {
      if (!Operand.IsRead || !Operand.numRegisters() ||
          (Operand.isMain() && I.Operands[N] == mreg::Zero))
        continue;
      SmallVector<std::string> Parts = describeOperand(I, N);
      std::string Text =
          formatv(Parts.size() == 1 ? "{0} = {1}" : "{0} = ({1})",
                  printOperand(Operand, I.Operands[N]), join(Parts, ", "));
      if (!is_contained(Texts, Text))
        Texts.push_back(std::move(Text));
    }
  }
  if (!Texts.empty())
    F.Details.push_back("with " + join(Texts, ", "));
}

void FaultExplainer::explainAccesses(ArrayRef<Access> Accesses) {
  const Architecture &Arch = *Chip.Dev.spec().Arch;
  for (const Access &A : Accesses) {
    std::string Problem;
    if (!Arch.contains(A.Address))
      Problem = "is outside tile memory";
    else if (A.Address % A.Size)
      Problem = formatv("is not aligned to {0} bytes", A.Size);
    else if (A.Size == 16 && A.Address < Arch.InterleavedBase)
      Problem = "is outside interleaved memory";
    else if (Status.Type == Exception::CONFLICT)
      Problem = formatv("is in bank {0}", Arch.bankOf(A.Address));
    else
      continue;
    // A simulator has said as much, and there is no symbol to add.
    if (Chip.Dev.simulation() && !Arch.contains(A.Address))
      continue;
    F.Details.push_back(formatv("the {0}-byte {1} {2} {3}", A.Size,
                                A.IsStore ? "store to" : "load from",
                                describeAddress(A.Address), Problem));
  }
}

void FaultExplainer::explainOverruns(const LoadedInstruction &I) {
  SmallVector<Access, 3> Accesses = getAccesses(I);
  for (const Access &A : Accesses) {
    std::optional<Overrun> O =
        findOverrun(I, A, Status, *Program, Layout, Reader);
    if (!O)
      continue;
    F.Details.push_back(formatv("the {0} {1} {2}",
                                A.IsStore ? "store to" : "load from",
                                formatv("{0:x}", A.Address), O->Text));
    std::string Advice = formatv(
        "keep the {0} within {1}: check {2}", A.IsStore ? "store" : "load",
        O->Array,
        A.Pointer ? "its stride, and how many steps it takes" : "its index");
    if (O->IsCertain)
      F.Advice = Advice;
    else if (!StringRef(F.Advice).contains(Advice))
      F.Advice += "; or " + Advice;
  }
}

/// Two accesses to one array cannot be parted by moving it.
static bool areInOneArray(ArrayRef<Access> Accesses,
                          const MemoryLayout &Layout) {
  if (Accesses.size() != 2)
    return false;
  std::optional<MemoryLayout::Area> Array =
      Layout.findVariable(Accesses[0].Address);
  return Array && Accesses[1].Address - Array->Begin < Array->size();
}

static StringRef getAdvice(Exception Type) {
  switch (Type) {
  case Exception::FP:
    return "find where the operands came from; $FP_CTL chooses which "
           "exceptions are faults";
  case Exception::CONFLICT:
    return "move one of the arrays to another bank, which 'ipu memory map' "
           "shows, or interleave them with IPU_INTERLEAVED, an odd number of "
           "8-byte words apart";
  case Exception::EXCONF:
  case Exception::EXERR:
    return "compare the tile's $INCOMING_ registers with what its sender does";
  case Exception::INVALID_ADDR:
    return "check the pointer and the index";
  case Exception::INVALID_PC:
    return "check the function pointer, or what has overwritten the return "
           "address";
  case Exception::INVALID_INSTR:
    return "check that the code is built for this architecture, and for the "
           "supervisor or worker that runs it";
  case Exception::MEMERR:
    return "run it again on another IPU, since this is the memory's fault";
  default:
    return "check the operands";
  }
}

/// The constraint that would part two fields of a vertex, or nothing.
static std::string findConstraint(ArrayRef<Access> Accesses,
                                  const MemoryLayout &Layout,
                                  const Architecture &Arch) {
  auto Name = [](const VertexField &Field) {
    return printable((Field.hasTable() ? "**" : "*") + Field.Name);
  };
  for (auto [Index, A] : enumerate(Accesses)) {
    for (const Access &B : Accesses.take_front(Index)) {
      const VertexMap::Piece *First = Layout.findPiece(B.Address),
                             *Second = Layout.findPiece(A.Address);
      if (First && Second && First->Field && Second->Field &&
          First->Field != Second->Field &&
          Arch.bankOf(A.Address) == Arch.bankOf(B.Address))
        return formatv("elem({0}) != elem({1})", Name(*First->Field),
                       Name(*Second->Field));
    }
  }
  return "";
}

void FaultExplainer::explainException() {
  std::vector<LoadedInstruction> Issue = explainCode();
  explainOperands(Issue);
  F.Advice = getAdvice(Status.Type);
  for (const LoadedInstruction &I : Issue) {
    if (Status.Type == Exception::CONFLICT &&
        areInOneArray(getAccesses(I), Layout))
      F.Advice = "both are in one array, so interleave it with IPU_INTERLEAVED "
                 "and keep them an odd number of 8-byte words apart";
    if (Status.Type == Exception::CONFLICT)
      if (std::string Constraint =
              findConstraint(getAccesses(I), Layout, *Chip.Dev.spec().Arch);
          !Constraint.empty())
        F.Advice = "give the vertex's class [[poplar::constraint(\"" +
                   Constraint + "\")]]";
    if (Status.Type == Exception::INVALID_ADDR ||
        Status.Type == Exception::CONFLICT) {
      explainAccesses(getAccesses(I));
      explainOverruns(I);
    }
    if (Status.Type == Exception::FP)
      append_range(F.Details, findFaultingLanes(I, readControl(wcsr::FP_CTL)));
  }
}

void FaultExplainer::explainStackOverflow() {
  F.Advice = "look for endless recursion or a large local array";
  const MemoryLayout::Area *Own = Layout.findStack(Context);
  std::optional<uint32_t> SP = Reader.readRegister(mreg::SP);
  if (!Own || !SP)
    return;
  F.Details.push_back(
      formatv("the {0} has {1} bytes, of which the callers use {2}", Own->Name,
              Own->size(), int32_t(Own->End - *SP)));
  if (Program->getGraph()) {
    F.Advice += ", and give the vertex a tensor for it; in a graph, each stack "
                "has a tenth of what the fullest tile leaves, up to 64 KiB";
    return;
  }
  bool IsKernel =
      Context != SupervisorContext && Layout.findStack(SupervisorContext);
  F.Advice += formatv(", or link with a larger -Wl,--defsym={0}=SIZE",
                      IsKernel ? "__worker_stack_size" : "__stack_size");
}

std::vector<std::string> diagnosis::findOverflows(ChipState &Chip,
                                                  unsigned Tile) {
  MemoryLayout Layout(*Chip.Dev.program(Tile));
  std::vector<std::string> Lines;
  for (auto [C, Status] : enumerate(Chip.status(Tile).Contexts)) {
    const MemoryLayout::Area *Own = Layout.findStack(C);
    if (!Status.Live || !Own)
      continue;
    std::optional<uint32_t> SP =
        DeviceContextReader(Chip.Dev, Tile, C).readRegister(mreg::SP);
    // Assembly that calls nothing may use $sp for anything.
    if (SP && *SP && *SP < Own->Begin &&
        Chip.getStack(Tile, C).Frames.size() > 1)
      Lines.push_back(formatv("stack overflow: $sp is {0} bytes below the {1}, "
                              "which has {2}; build with -fstack-check",
                              Own->Begin - *SP, Own->Name, Own->size()));
  }
  return Lines;
}

void diagnosis::reportFaults(ChipState &Chip, unsigned Tile) {
  unsigned Faulted = 0;
  for (auto [C, Status] : enumerate(Chip.status(Tile).Contexts))
    if (Status.Reason == StopReason::Fault)
      Faulted |= 1u << C;
  // Addresses and values may differ among tiles that fault alike.
  auto Describe = [](const ContextStatus &Status, const Stack &S) {
    return (Status.Type == Exception::PBRK1 ? describeReason(Status)
                                            : getName(Status.Type).str()) +
           " " + getFrameKey(S.Program->getSymbolizer(), S.Frames.front());
  };
  for (const ContextGroup &G : Chip.groupContexts(Tile, Faulted, Describe)) {
    unsigned C = G.First;
    const ContextStatus &Status = Chip.status(Tile).Contexts[C];
    const Stack &S = G.Where;
    // The program has asked to stop if its exception is a system call.
    bool IsCall = Status.Type == Exception::PBRK1;
    CauseKind Why = Status.Cause.Kind;
    bool IsOverflow = Why == CauseKind::StackOverflow;
    StringRef Kind = IsOverflow ? "stack-overflow" : IsCall ? "abort" : "fault";

    auto Fill = [&](Finding &F) {
      F.Implies = Verdict::Fault;
      F.IsSuspect = true;
      F.Contexts = G.Contexts;
      // The frames of a graph's runtime say nothing to its user.
      std::string Position =
          S.findUsersFrame() ? "" : describeGraphPosition(Chip.Dev, Tile);
      F.Deed = formatv("{0} in {1}",
                       IsOverflow ? "ran out of stack"
                       : IsCall   ? "aborted"
                                  : "faulted",
                       IsCall && !Position.empty() ? Position
                                                   : describeFrame(S.where()));
      F.Message = describeReason(Status);
      F.Place = S.where().Location;
      F.Frames = S.Frames;
      if (IsOverflow)
        FaultExplainer(Chip, Tile, C, F).explainStackOverflow();
      else if (Why == CauseKind::LostStore)
        F.Advice = "give each context whole words; '--check' finds every place "
                   "where two share one";
      else if (Why == CauseKind::WrongMode)
        F.Advice = "give the function the mode of its caller";
      else if (Why == CauseKind::FetchClash)
        F.Advice = "link the program again, with the default layout";
      else if (!IsCall)
        FaultExplainer(Chip, Tile, C, F).explainException();
      else if (!Position.empty())
        F.Advice = "look at the graph's data, with 'ipu tensor list'";
      else
        F.Advice = "look at its variables: " +
                   describeCommands(Tile, C, "frame variable");
      std::vector<std::string> Overflows = findOverflows(Chip, Tile);
      if (!Overflows.empty() && !IsCall)
        F.Advice = "mend the stack overflow first, since it may be the cause";
      append_range(F.Details, Overflows);
    };
    Chip.report(Tile, Kind, G.Key, Fill);
  }
}
