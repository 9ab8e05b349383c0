//===-- OriginReport.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/origin/OriginReport.h"
#include "ipu/analysis/values/FrameVariables.h"
#include "ipu/arch/Syntax.h"
#include "ipu/image/GraphMap.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

static bool isUsers(const SourceFrame &Frame) {
  return isUsersCode(*Frame.Location);
}

/// The innermost frame of the user's, or null.
static const SourceFrame *findUsersFrame(const Hop &H) {
  auto Found = find_if(H.Frames, isUsers);
  return Found == H.Frames.end() ? nullptr : &*Found;
}

OriginReport::OriginReport(Device &Dev, std::vector<Hop> Chain,
                           StringRef Subject) {
  std::map<std::shared_ptr<const Image>, VariableIndex> Indices;
  for (Hop &Next : Chain) {
    NamedHop &H = Hops.emplace_back(NamedHop{std::move(Next)});
    bool IsSubject = Hops.size() == 1 && !Subject.empty();
    if (!H.Register) {
      std::shared_ptr<const Image> Program = Dev.program(H.Tile);
      VariableIndex &Variables =
          Indices.try_emplace(Program, *Program).first->second;
      if (const GraphMap *Graph = Program->getGraph())
        H.Name = Graph->nameBytes(H.Tile, H.Bytes.Begin, H.Bytes.End);
      H.IsTensor = !H.Name.empty();
      if (H.Name.empty())
        H.Name = Variables.nameBytes(H.Bytes);
      if (H.Name.empty() && H.Slot && !IsSubject) {
        H.Name =
            nameFrameSlot(Variables.getDWARF(), H.Slot->PC, H.Slot->Offset);
        H.IsSpill =
            H.Kind == Hop::Store && (H.Name.empty() || !H.Slot->IsUsers);
      }
    }
    if (IsSubject && (H.Name.empty() || H.Bytes.Field) &&
        !(H.Register && Subject.starts_with("$")))
      H.Name = Subject;
    H.Name = printable(H.Name);
  }
}

const Hop *OriginReport::findEarliest() const {
  auto Found =
      find_if(reverse(Hops), [](const Hop &H) { return H.isInHistory(); });
  return Found == Hops.rend() ? nullptr : &*Found;
}

/// Such as `$m3`, `$m0:1` for a double, or `$a2[1]` for its second half.
static std::string describeRegister(RegisterBits Place,
                                    std::optional<Number> Value) {
  char File = Place.Reg < FirstAuxFrameRegister ? 'm' : 'a';
  unsigned Index = Place.Reg % RegistersPerFile;
  if (Value && Value->Type.Size == 8)
    return formatv("${0}{1}:{2}", File, Index - 1, Index);
  if (Value && File == 'a' && Place.Bits.Width < 32)
    return formatv("${0}{1}[{2}]", File, Index,
                   Place.Bits.Shift / Place.Bits.Width);
  return formatv("${0}{1}", File, Index);
}

static std::string describeOperation(const Hop &H) {
  return H.Operation ? printInstruction(*H.Operation) : H.Routine;
}

static std::string describeDeed(const Hop &H) {
  const HistoryEvent &Event = H.Event;
  uint64_t Cycle = Event.At.When.Cycle;
  std::string By =
      formatv("by {0} in cycle {1}{2}", getContextName(Event.Context), Cycle,
              Event.Loop ? ", in " + Event.Loop.describe() : "");
  switch (H.Kind) {
  case Hop::Store:
    return "written " + By;
  case Hop::Exchange:
    return formatv("received from tile {0} in cycle {1}", Event.Sender, Cycle);
  case Hop::Load:
    return "loaded " + By;
  case Hop::Computed:
    return formatv("{0}, computed {1}", H.Value->str(), By);
  case Hop::Accumulated:
    return formatv("{0}, the last such to enter the accumulators, {1}",
                   H.Value->str(), By);
  case Hop::Constant:
    return formatv("the constant {0}, set {1}", H.Value->str(), By);
  case Hop::Launch:
    return "set for the worker as it was launched " + By;
  case Hop::Stream:
    return formatv("received from the host in cycle {0}", Cycle);
  case Hop::Debugger:
    return formatv("written by the debugger or a system call in cycle {0}",
                   Cycle);
  case Hop::Never:
    return "never written: it is as the program was loaded";
  case Hop::Forgotten:
    return formatv("not written since cycle {0}, where history starts", Cycle);
  }
  llvm_unreachable("every kind is described");
}

void OriginReport::printHop(const NamedHop &H, raw_ostream &OS) {
  OS << "tile " << H.Tile << ", " << H.Name;
  if (H.Register)
    OS << (H.Name.empty() ? "" : " from ")
       << describeRegister(*H.Register, H.Value);
  else
    OS << (H.Name.empty() ? "" : " at ") << formatv("{0:x}", H.Bytes.Begin);
  OS << ": " << describeDeed(H) << "\n";

  // The library's frames, at either end, are no part of the story.
  ArrayRef<SourceFrame> Frames = H.Frames;
  if (findUsersFrame(H))
    for (Frames = Frames.drop_until(isUsers); !isUsers(Frames.back());)
      Frames = Frames.drop_back();
  if (H.Position.empty() || findUsersFrame(H))
    printBacktrace(Frames, /*Indent=*/4, OS);
  if (!H.Position.empty())
    OS << "    in " << H.Position << "\n";

  if (!H.Operation && H.Routine.empty())
    return;
  OS << "    " << describeOperation(H);
  for (auto [Index, Operand] : enumerate(H.Operands))
    OS << formatv("{0} ({1}) {2} = {3}", Index ? "," : "; operands", Index + 1,
                  describeRegister(Operand.Place, Operand.Value),
                  Operand.Value.str());
  if (H.Followed)
    OS << "; following " << *H.Followed + 1;
  else if (H.Operation && H.Operation->Form->is(InstructionRole::Accumulate))
    OS << "; from the accumulators";
  OS << "\n";
}

/// Whether \p H is a copy in code that is not the user's, and no new call of
/// the user's has made it.
static bool isLibrarysCopy(const Hop &H, const Hop &Later) {
  if (H.Kind > Hop::Exchange || isUsers(H.Frames.front()))
    return false;
  const SourceFrame *Call = findUsersFrame(H), *Last = findUsersFrame(Later);
  return !Call ||
         (Last && H.Tile == Later.Tile && Call->Location == Last->Location);
}

std::vector<OriginReport::Row> OriginReport::fold() const {
  // Without debug information, all code looks like the library's.
  bool MayFold =
      any_of(Hops, findUsersFrame) || Hops.back().Kind == Hop::Stream;
  std::vector<Row> Rows;
  bool IsOpen = false;
  for (const NamedHop &H : Hops) {
    if (H.IsSpill && &H != &Hops.back())
      continue;
    bool Folds = MayFold && !H.IsTensor && !Rows.empty() &&
                 isLibrarysCopy(H, *Rows.back().back());
    if (!std::exchange(IsOpen, Folds) || !Folds)
      Rows.emplace_back();
    Rows.back().push_back(&H);
  }
  return Rows;
}

void OriginReport::print(raw_ostream &OS, bool InFull) const {
  constexpr size_t FirstRows = 7, LastRows = 6;
  auto PrintFolded = [&](ArrayRef<Row> Rows, StringRef What) {
    TileSet Tiles;
    size_t Count = 0;
    for (const Row &R : Rows) {
      Count += R.size();
      for (const Hop *H : R)
        Tiles.insert(H->Tile);
    }
    OS << formatv("... {0:N} {1} on {2}, which --all shows\n", Count, What,
                  Tiles.describeBriefly());
  };
  auto PrintRows = [&](ArrayRef<Row> Rows) {
    for (const Row &R : Rows)
      if (R.size() == 1)
        printHop(*R.front(), OS);
      else
        PrintFolded(R, "copies by the library");
  };

  if (InFull) {
    for (const NamedHop &H : Hops)
      printHop(H, OS);
  } else if (std::vector<Row> Rows = fold();
             Rows.size() <= FirstRows + LastRows + 1) {
    PrintRows(Rows);
  } else {
    PrintRows(ArrayRef(Rows).take_front(FirstRows));
    PrintFolded(ArrayRef(Rows).drop_front(FirstRows).drop_back(LastRows),
                "more hops");
    PrintRows(ArrayRef(Rows).take_back(LastRows));
  }
  if (Hops.size() >= MostHops)
    OS << "The chain is longer than that. Add --go, and ask again from "
          "there.\n";
}

json::Value OriginReport::hopToJSON(const NamedHop &H) {
  static constexpr StringLiteral Kinds[] = {
      "store",  "exchange", "load",     "computed", "accumulated", "constant",
      "launch", "host",     "debugger", "never",    "forgotten"};
  json::Object Object{{"kind", Kinds[H.Kind]},
                      {"tile", H.Tile},
                      {"cycle", H.Event.At.When.Cycle}};
  if (H.Register) {
    Object["register"] = describeRegister(*H.Register, H.Value);
  } else {
    Object["address"] = H.Bytes.Begin;
    Object["size"] = H.Bytes.End - H.Bytes.Begin;
  }
  if (!H.Name.empty())
    Object["name"] = H.Name;
  if (!H.Position.empty())
    Object["place"] = H.Position;
  if (H.IsSpill)
    Object["spill"] = true;
  if (H.Kind == Hop::Exchange)
    Object["sender"] = H.Event.Sender;
  if (H.Value)
    Object["value"] = H.Value->str();
  if (H.Operation || !H.Routine.empty()) {
    Object["operation"] = describeOperation(H);
    Object["operands"] =
        json::Array(map_range(H.Operands, [](auto &Operand) -> json::Value {
          return json::Object{
              {"register", describeRegister(Operand.Place, Operand.Value)},
              {"value", Operand.Value.str()}};
        }));
  }
  if (H.Followed)
    Object["followed"] = *H.Followed + 1;
  if (H.Frames.empty())
    return Object;

  auto AddFrame = [](const SourceFrame &Frame, json::Object &To) {
    To["pc"] = Frame.PC;
    addPlace(*Frame.Location, To);
  };
  const SourceFrame *Users = findUsersFrame(H);
  AddFrame(Users ? *Users : H.Frames.front(), Object);
  Object["thread"] = getContextName(H.Event.Context);
  if (H.Event.Loop)
    Object["iteration"] = H.Event.Loop.Iteration;
  json::Array Frames;
  for (const SourceFrame &Frame : H.Frames) {
    json::Object Place;
    AddFrame(Frame, Place);
    Frames.push_back(std::move(Place));
  }
  Object["frames"] = std::move(Frames);
  return Object;
}

json::Array OriginReport::toJSON() const {
  return json::Array(map_range(Hops, hopToJSON));
}
