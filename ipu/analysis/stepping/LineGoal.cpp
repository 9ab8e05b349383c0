//===-- LineGoal.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A context steps by instructions through its line. It runs through a call, to
// a trap at the return address.

#include "ipu/analysis/stepping/Goals.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/image/CodeStructure.h"
#include "llvm/ADT/Sequence.h"

using namespace ipu;
using namespace llvm;

namespace {

struct Stepper {
  uint32_t PC = 0;
  /// The number of frames on the stack at the line, and its inlined calls.
  size_t Depth = 0;
  ArrayRef<SourceLocation> Line;
  std::optional<uint32_t> Trap;
  bool Arrived = false;
  /// It has returned into the runtime, and goes on to its end.
  bool IsLeaving = false;
};

struct TileSteppers {
  std::shared_ptr<const Unwinder> Program;
  std::map<unsigned, Stepper> ByContext;
};

class LineGoal final : public Goal {
public:
  LineGoal(Device &Dev, UnwinderCache &Unwinders, ContextChooser Choose,
           bool EnterCalls)
      : Dev(Dev), Unwinders(Unwinders), Choose(std::move(Choose)),
        EnterCalls(EnterCalls) {}

  Error start(const TileSet &Tiles) override;
  RunPlan plan(unsigned Tile, RunPlan Free) override;
  Expected<unsigned> review(unsigned Tile, TileStatus &Status) override;
  Error finish() override;

private:
  std::vector<Frame> unwind(unsigned Tile, unsigned Context, uint32_t PC) {
    DeviceContextReader Reader(Dev, Tile, Context);
    return Steppers[Tile].Program->unwind(PC, Reader);
  }
  ArrayRef<SourceLocation> lookUp(unsigned Tile, uint32_t Address) {
    return skipInlinedLibrary(
        Steppers[Tile].Program->getSymbolizer().lookUp(Address));
  }
  /// The innermost of \p Frames that is in the user's code, or else their end.
  const Frame *findUsersFrame(unsigned Tile, ArrayRef<Frame> Frames) {
    return find_if(Frames, [&](const Frame &F) {
      return isUsersCode(lookUp(Tile, F.Site).front());
    });
  }
  Error begin(unsigned Tile, unsigned Context, uint32_t PC);
  Error moveTo(unsigned Tile, unsigned Context, uint32_t PC, Stepper &S);
  Error setTrap(unsigned Tile, Stepper &S, std::optional<uint32_t> Address);

  Device &Dev;
  UnwinderCache &Unwinders;
  const ContextChooser Choose;
  const bool EnterCalls;
  std::map<unsigned, TileSteppers> Steppers;
};

} // namespace

bool ipu::isAnotherLine(ArrayRef<SourceLocation> Line,
                        ArrayRef<SourceLocation> Here, bool EnterCalls) {
  Line = skipInlinedLibrary(Line);
  Here = skipInlinedLibrary(Here);
  // The user's function may be inlined in one of the library's.
  if (isUsersCode(Line.front()) && isLibraryFile(Here.front().File))
    return false;
  if (!EnterCalls && Here.size() > Line.size())
    Here = skipInlinedLibrary(Here.take_back(Line.size()));
  const SourceLocation &From = Line.front(), &To = Here.front();
  return !From.Line ||
         (To.Line && (To.Line != From.Line || To.File != From.File));
}

bool ipu::passesWholeLoop(const Image &Program, uint32_t PC,
                          function_ref<bool(uint32_t)> Passes) {
  std::optional<RepeatLoop> Loop = getLoopAt(Program, PC);
  if (!Loop)
    Loop = findLoopAround(Program, PC);
  return Loop && all_of(seq(Loop->size()), [&](uint32_t Bundle) {
           return Passes(Loop->First + Bundle * BundleSize);
         });
}

unsigned ipu::getContextsToStep(const TileStatus &Status) {
  unsigned Causes = 0, Free = 0;
  for (auto [C, Context] : enumerate(Status.Contexts)) {
    Causes |= (Context.Reason != StopReason::None) << C;
    Free |= (Context.State == ContextState::ExceptedDebug) << C;
  }
  // A supervisor that has just started a worker is about to wait for it.
  return Causes ? Causes : Free > 1 ? Free & ~1u : 1;
}

Error LineGoal::setTrap(unsigned Tile, Stepper &S,
                        std::optional<uint32_t> Address) {
  if (std::optional<uint32_t> Old = std::exchange(S.Trap, std::nullopt))
    if (Error E = Dev.removeBreak(Tile, *Old, BreakKind::Trap))
      return E;
  if (!Address)
    return Error::success();
  Error E = Dev.addBreak(Tile, *Address, BreakKind::Trap);
  S.Trap = E ? std::nullopt : Address;
  return E;
}

/// Inside the runtime, the line is that of the user's call.
Error LineGoal::begin(unsigned Tile, unsigned Context, uint32_t PC) {
  std::vector<Frame> Frames = unwind(Tile, Context, PC);
  const Frame *First = Frames.data(), *End = First + Frames.size();
  const Frame *Users = findUsersFrame(Tile, Frames);
  if (Users == End)
    Users = First;
  Stepper &S = Steppers[Tile].ByContext[Context];
  S.PC = PC;
  S.Depth = End - Users;
  S.Line = lookUp(Tile, Users->Site);
  return setTrap(Tile, S,
                 Users == First ? std::nullopt : std::optional(Users->PC));
}

Error LineGoal::start(const TileSet &Tiles) {
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Tiles);
  if (!Statuses)
    return Statuses.takeError();
  for (auto [Tile, Status] : zip(Tiles, *Statuses)) {
    Steppers[Tile].Program = Unwinders.get(Dev.program(Tile));
    unsigned Chosen = Choose(Tile, Status);
    for (auto [C, Context] : enumerate(Status.Contexts))
      if (Context.Live && (Chosen >> C & 1))
        if (Error E = begin(Tile, C, Context.PC))
          return E;
  }
  if (all_of(Steppers,
             [](auto &Entry) { return Entry.second.ByContext.empty(); }))
    return createStringError("none of those contexts has a thread to step");
  return Error::success();
}

RunPlan LineGoal::plan(unsigned Tile, RunPlan Free) {
  // A tile that lacks the contexts stays where it is.
  if (Steppers[Tile].ByContext.empty())
    Free.Run = 0;
  for (auto &[C, S] : Steppers[Tile].ByContext) {
    if (S.Trap)
      continue;
    Free.Run &= ~(1u << C);
    Free.Step |= !S.Arrived << C;
    auto Passes = [&, &From = S](uint32_t Address) {
      return From.IsLeaving ||
             !isAnotherLine(From.Line, lookUp(Tile, Address), EnterCalls);
    };
    Free.WholeLoops |= passesWholeLoop(*Dev.program(Tile), S.PC, Passes) << C;
  }
  return Free;
}

Error LineGoal::moveTo(unsigned Tile, unsigned Context, uint32_t PC,
                       Stepper &S) {
  uint32_t Next = S.PC + getIssueSize(getCodeWord(*Dev.program(Tile), S.PC));
  S.PC = PC;
  ArrayRef<SourceLocation> Here = lookUp(Tile, PC);
  // Only a jump can change the depth of the stack.
  if (S.Trap || PC != Next) {
    std::vector<Frame> Frames = unwind(Tile, Context, PC);
    if (Frames.size() > S.Depth) {
      if (S.Trap)
        return Error::success();
      if (!EnterCalls || S.IsLeaving || !isUsersCode(Here.front()))
        return setTrap(Tile, S, Frames[Frames.size() - S.Depth].PC);
      // The line at a function's entry is that of its prologue.
      S.Depth = Frames.size();
      S.Line = Here;
      return Error::success();
    }
    if (Error E = setTrap(Tile, S, std::nullopt))
      return E;
    if (Frames.size() < S.Depth) {
      bool HasLeftUsers =
          !isUsersCode(Here.front()) && isUsersCode(S.Line.front());
      // A callback has returned. The step ends when the library does.
      const Frame *End = Frames.data() + Frames.size();
      if (const Frame *Users = findUsersFrame(Tile, Frames);
          HasLeftUsers && Users != End) {
        S.Depth = End - Users + 1;
        return setTrap(Tile, S, Users->PC);
      }
      S.IsLeaving |= HasLeftUsers;
      S.Arrived = !S.IsLeaving;
      S.Depth = Frames.size();
    }
  }
  if (S.IsLeaving)
    return Error::success();

  S.Arrived |= isAnotherLine(S.Line, Here, EnterCalls);
  return Error::success();
}

Expected<unsigned> LineGoal::review(unsigned Tile, TileStatus &Status) {
  std::map<unsigned, Stepper> &ByContext = Steppers[Tile].ByContext;
  for (auto [C, Context] : enumerate(Status.Contexts)) {
    auto Found = ByContext.find(C);
    if (Found == ByContext.end())
      continue;
    Stepper &S = Found->second;
    if (!Context.Live) {
      if (Error E = setTrap(Tile, S, std::nullopt))
        return E;
      ByContext.erase(Found);
      continue;
    }
    // Whether a trap is also a breakpoint's is for the caller to judge.
    bool AtTrap = Context.Reason == StopReason::Breakpoint;
    if (S.Trap ? AtTrap && S.Trap == Context.PC
               : AtTrap || Context.Reason == StopReason::Step)
      if (Error E = moveTo(Tile, C, Context.PC, S))
        return E;
    if (Context.Reason == StopReason::Step)
      Context.Reason = StopReason::None;
  }
  // That is how a stepped worker's end is reported.
  if (Status.Contexts[SupervisorContext].Reason == StopReason::Stall)
    Status.Contexts[SupervisorContext].Reason = StopReason::None;

  unsigned Arrived = 0;
  for (auto &[C, S] : ByContext) {
    if (!S.Arrived)
      return 0;
    Arrived |= 1u << C;
  }
  // If the workers have ended, there is only the supervisor to show.
  return Arrived ? Arrived : 1u << SupervisorContext;
}

Error LineGoal::finish() {
  for (auto &[Tile, OfTile] : Steppers)
    for (auto &[C, S] : OfTile.ByContext)
      if (Error E = setTrap(Tile, S, std::nullopt))
        return E;
  return Error::success();
}

std::unique_ptr<Goal> ipu::makeLineGoal(Device &Dev, UnwinderCache &Unwinders,
                                        ContextChooser Choose,
                                        bool EnterCalls) {
  return std::make_unique<LineGoal>(Dev, Unwinders, std::move(Choose),
                                    EnterCalls);
}
