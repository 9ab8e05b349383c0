//===-- ReverseStep.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A context goes back by instructions through its own frame. It passes over a
// call by searching for the instruction that made it, which runs at full speed.

#include "ipu/analysis/stepping/ReverseStep.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/image/CodeStructure.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

namespace {
class Walker {
public:
  using Result = Expected<std::optional<HistoryEvent>>;

  Walker(Device &Dev, const Unwinder &Program, unsigned Tile,
         HistoryEvents::Check CanGoOn)
      : Hist(*Dev.history()), Program(Program), Code(*Dev.program(Tile)),
        Tile(Tile), Events(Hist, Tile, CanGoOn) {}

  /// These begin at \p Now, and end at what they return.
  Result stepInstruction(const HistoryEvent &Now);
  Result stepLine(const HistoryEvent &Now, bool EnterCalls);
  Result stepOut(const HistoryEvent &Now, unsigned SourceFrame);

private:
  /// Gives false at the start of history.
  using Move = Expected<bool>;

  ArrayRef<SourceLocation> lookUp(uint32_t Address) const {
    return skipInlinedLibrary(Program.getSymbolizer().lookUp(Address));
  }
  /// The frames that a backtrace shows for \p Address.
  size_t countCalls(uint32_t Address) const {
    return Program.getSymbolizer().lookUp(Address).size();
  }
  bool isUsers(uint32_t Address) const {
    return isUsersCode(lookUp(Address).front());
  }
  Result finish(Move Moved) {
    if (!Moved)
      return Moved.takeError();
    return *Moved ? std::optional(Here) : std::nullopt;
  }

  void unwind();
  void begin(const HistoryEvent &Event);
  Move goBack();
  Move goToCall(size_t Index);
  Move goToLaunch();
  Move goToUsersFrame(size_t From, bool &Found);
  Move goToUsersCode();

  History &Hist;
  const Unwinder &Program;
  const Image &Code;
  const unsigned Tile;
  HistoryEvents Events;

  HistoryEvent Here;
  /// The stack here, though its innermost PC is not kept up to date.
  std::vector<Frame> Frames;
};
} // namespace

void Walker::unwind() {
  HistoryReader Reader(Hist, Tile, Here);
  Frames = Program.unwind(Here.PC, Reader);
}

void Walker::begin(const HistoryEvent &Event) {
  Here = Event;
  unwind();
  unsigned Mask = 1u << Here.Context;
  Events.restart(Here.At, {{}, {}, /*Traced=*/Mask, /*Launched=*/Mask});
}

/// To the instruction before, which for a worker's first is its launch.
Walker::Move Walker::goBack() {
  std::optional<HistoryEvent> Event;
  do
    if (Error E = Events.next().moveInto(Event))
      return E;
  while (Event && Event->Kind == HistoryEvent::Fault);
  if (!Event)
    return false;
  if (Event->Context != Here.Context) {
    begin(*Event);
    return true;
  }
  Here = *Event;
  // Only these can change the depth of the stack.
  uint32_t Word = getCodeWord(Code, Here.PC);
  if (hasOpcode(Word, Opcode::CALL_mt) || hasOpcode(Word, Opcode::BR_m))
    unwind();
  return true;
}

/// To the call at which the frame \p Index is.
Walker::Move Walker::goToCall(size_t Index) {
  if (!Index)
    return true;
  HistoryReader Reader(Hist, Tile, Here);
  std::optional<uint32_t> SP = Frames[Index].Registers[mreg::SP].read(Reader);
  Probe Call;
  Call.Breaks = {uint32_t(findBreakPlace(Code, Frames[Index].PC - 4))};
  Events.restart(Here.At, Call);
  while (true) {
    Result Event = Events.next();
    if (!Event || !*Event)
      return Event ? Move(false) : Event.takeError();
    // In a recursion, deeper frames have made the same call since.
    if ((*Event)->Context == Here.Context && (!SP || (*Event)->SP >= *SP)) {
      begin(**Event);
      return true;
    }
  }
}

Walker::Move Walker::goToLaunch() {
  Events.restart(Here.At, {{}, {}, 0, /*Launched=*/1u << Here.Context});
  Result Event = Events.next();
  if (!Event || !*Event)
    return Event ? Move(false) : Event.takeError();
  begin(**Event);
  return true;
}

/// Out to the first frame of the user's, of those from \p From, if there is
/// one.
Walker::Move Walker::goToUsersFrame(size_t From, bool &Found) {
  for (size_t Index = From; Index < Frames.size(); ++Index)
    if ((Found = isUsers(Index ? Frames[Index].Site : Here.PC)))
      return goToCall(Index);
  Found = false;
  return true;
}

/// Out of the runtime. With no caller to go to, as after `main` has returned,
/// that takes a search.
Walker::Move Walker::goToUsersCode() {
  while (true) {
    bool Found;
    if (Move Moved = goToUsersFrame(0, Found); !Moved || !*Moved || Found)
      return Moved;
    if (Here.Context == SupervisorContext)
      break;
    do
      if (Move Moved = goBack(); !Moved || !*Moved)
        return Moved;
    while (Here.Context != SupervisorContext && !isUsers(Here.PC));
  }

  // A program that is not the supervisor's has run on its workers.
  Events.restart(Here.At, {{}, {}, /*Traced=*/AllContexts});
  while (true) {
    Result Event = Events.next();
    if (!Event || !*Event)
      return Event ? Move(false) : Event.takeError();
    if (isUsers((*Event)->PC)) {
      begin(**Event);
      return true;
    }
  }
}

Walker::Result Walker::stepInstruction(const HistoryEvent &Now) {
  begin(Now);
  return finish(goBack());
}

Walker::Result Walker::stepLine(const HistoryEvent &Now, bool EnterCalls) {
  begin(Now);
  bool BeganInUsers =
      any_of(Frames, [&](const Frame &F) { return isUsers(F.Site); });
  if (Move Moved = goToUsersCode(); !Moved || !*Moved)
    return finish(std::move(Moved));

  // The first line is the one to leave. Of the next, this is the start so far.
  std::optional<HistoryEvent> Start;
  ArrayRef<SourceLocation> Line = lookUp(Here.PC);
  if (!BeganInUsers)
    Start = Here;
  while (true) {
    size_t Depth = Frames.size();
    unsigned Context = Here.Context;
    Move Moved = goBack();
    if (Moved && *Moved && Here.Context == Context && Frames.size() > Depth &&
        !(EnterCalls && isUsers(Here.PC)))
      Moved = goToCall(Frames.size() - Depth);
    if (!Moved || !*Moved)
      return Moved ? Result(Start) : Moved.takeError();

    bool HasLeft = Here.Context != Context || Frames.size() < Depth;
    if (HasLeft && Start)
      return Start;
    if (HasLeft || Frames.size() > Depth) {
      if (Moved = goToUsersCode(); !Moved || !*Moved)
        return finish(std::move(Moved));
      Start = Here;
      Line = lookUp(Here.PC);
      continue;
    }

    ArrayRef<SourceLocation> Lines = lookUp(Here.PC);
    if (!EnterCalls && Lines.size() > Line.size())
      Lines = skipInlinedLibrary(Lines.take_back(Line.size()));
    const SourceLocation &From = Line.front(), &To = Lines.front();
    // Variables are not in their places until a prologue is over.
    if (!To.Line || !isUsersCode(To) ||
        Program.getSymbolizer().isInPrologue(Here.PC))
      continue;
    auto IsSame = [&](const SourceLocation &Other) {
      return Other.Line == From.Line && Other.File == From.File;
    };
    // An inlined call is entered only if this line makes it.
    if (Start && !IsSame(To) && !IsSame(Lines.take_back(Line.size()).front()))
      return Start;
    if (Start || !IsSame(To)) {
      Start = Here;
      Line = Lines;
    }
  }
}

Walker::Result Walker::stepOut(const HistoryEvent &Now, unsigned SourceFrame) {
  begin(Now);
  size_t Index = 0, Calls = 0;
  for (;; ++Index, SourceFrame -= Calls) {
    Calls = countCalls(Frames[Index].Site);
    if (SourceFrame < Calls || Index + 1 == Frames.size())
      break;
  }

  if (SourceFrame + 1 < Calls) {
    // An inlined call ends where the code is its caller's again.
    Move Moved = goToCall(Index);
    for (size_t Depth = Frames.size();
         Moved && *Moved && Frames.size() >= Depth &&
         Here.Context == Now.Context &&
         (!lookUp(Here.PC).front().Line ||
          countCalls(Here.PC) >= Calls - SourceFrame);)
      if (Moved = goBack(); Moved && *Moved && Frames.size() > Depth)
        Moved = goToCall(Frames.size() - Depth);
    return finish(std::move(Moved));
  }

  bool Found;
  bool HasCaller = Index + 1 != Frames.size();
  if (HasCaller && !isUsers(Frames[Index].Site))
    return finish(goToCall(Index + 1));
  if (Move Moved = goToUsersFrame(Index + 1, Found); !Moved || !*Moved || Found)
    return finish(std::move(Moved));
  if (Here.Context == SupervisorContext && !HasCaller)
    return makeError(
        "the supervisor's first function has no call to go back to");
  if (Here.Context == SupervisorContext)
    return finish(goToCall(Index + 1));
  if (Move Moved = goToLaunch(); !Moved || !*Moved)
    return finish(std::move(Moved));
  return finish(goToUsersFrame(0, Found));
}

Expected<std::optional<HistoryEvent>>
ipu::findReverseStep(Device &Dev, const Unwinder &Program, unsigned Tile,
                     unsigned Context, unsigned Frame, ReverseStep Kind,
                     HistoryEvents::Check CanGoOn) {
  Expected<std::vector<Position>> Where = Dev.history()->positions(Tile);
  if (!Where)
    return Where.takeError();
  Expected<std::vector<TileStatus>> Status = Dev.status(Tile);
  if (!Status)
    return Status.takeError();
  HistoryEvent Now{HistoryEvent::Issue, Where->front(), Context,
                   Status->front().Contexts[Context].PC};

  Walker W(Dev, Program, Tile, CanGoOn);
  if (Kind == ReverseStep::Out)
    return W.stepOut(Now, Frame);
  if (Kind == ReverseStep::Instruction || !Program.getSymbolizer().hasSource())
    return W.stepInstruction(Now);
  return W.stepLine(Now, Kind == ReverseStep::Into);
}
