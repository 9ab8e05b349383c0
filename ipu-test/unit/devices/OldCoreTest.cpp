//===-- OldCoreTest.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The first release saved a stop as words alone. These are its words.

#include "Fixtures.h"
#include "ipu/access/core/Core.h"
#include "ipu/access/core/Core.pb.h"
#include "ipu/access/core/CoreFormat.h"
#include "ipu/access/remote/Wire.h"
#include <gmock/gmock.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

namespace {

struct OldStop {
  StopReason Reason;
  Exception Type;
  const char *Words;
  CauseKind Kind;
};

using R = StopReason;
using E = Exception;
using K = CauseKind;
const OldStop OldStops[] = {
    {R::Fault, E::INVALID_ADDR,
     "INVALID_ADDR: 4-byte load from 0x10 is outside tile memory",
     K::Exception},
    {R::Fault, E::FP, "FP: floating-point exception", K::Exception},
    {R::Fault, E::PBRK1, "stack overflow", K::StackOverflow},
    {R::Fault, E::PBRK1, "abort", K::Abort},
    {R::Fault, E::PBRK1, "abort: stack overflow: a.c:3", K::Abort},
    {R::Fault, E::PBRK1,
     "PBRK1: unknown system call 77: $m0 must be from 0 to 5",
     K::UnknownSystemCall},
    {R::Trap, E::PBRK0, "PBRK0: the program executed a trap", K::ProgramTrap},
    {R::Trap, E::PBRK1, "PBRK1: system call GetTile", K::SystemCall},
    {R::Trap, E::PBRK1, "PBRK1: system call 9", K::SystemCall},
    {R::Trap, E::BOS, "BOS: break on sync", K::DebugException},
    {R::Trap, E::PBRK0, "ipu break 12", K::ChipBreakpoint},
    {R::Trap, E::RBRK,
     "ipu break 1 (its condition failed: no x, or y), ipu watch 2",
     K::ChipBreakpoint},
    {R::Trap, E::RBRK, "origin of a[ipu]", K::Arrival},
    {R::Trap, E::RBRK, "start of history", K::Arrival},
    {R::Stall, E::NONE, "worker 3 has ended", K::WorkerEnded},
    {R::Stall, E::NONE, "the workers that were resumed have ended",
     K::ResumedWorkersEnded},
    {R::Stall, E::NONE, "waiting for suspended workers", K::SuspendedWorkers},
    {R::Stall, E::NONE, "waiting for other tiles", K::OtherTiles},
    {R::Finding, E::RBRK, "uninit: a branch depends on: x", K::Finding},
    {R::Breakpoint, E::PBRK0, "breakpoint 1.1", K::None},
    {R::Step, E::RBRK, "step over", K::None},
};

class OldCore : public testing::Test {
protected:
  void SetUp() override { cantFail(Dev->load(0, Program, {})); }

  /// Saves the device, and passes each record of facts through \p Edit.
  OpenedCore save(const CoreRequest &Request,
                  function_ref<void(wire::Facts &)> Edit) {
    std::string Saved, Edited;
    raw_string_ostream SavedOS(Saved), EditedOS(Edited);
    cantFail(writeCore(*Dev, Request, SavedOS));
    core::RecordWriter Writer(EditedOS);
    StringRef Left = Saved;
    cantFail(core::readRecords(
        [&](size_t Size) -> Expected<std::string> {
          return std::exchange(Left, Left.substr(Size)).substr(0, Size).str();
        },
        [&](core::Record Next) {
          std::string Bytes = cantFail(Next.unpack());
          if (wire::Facts Facts; Next.Kind == core::RecordKind::Facts &&
                                 Facts.ParseFromString(Bytes)) {
            Edit(Facts);
            Bytes = Facts.SerializeAsString();
          }
          Writer.write(Next.Kind, Bytes);
          return Error::success();
        }));
    Writer.write(core::RecordKind::End, "");
    OpenedCore Opened = cantFail(readCore(Edited, "old.core"));
    cantFail(Opened.Dev->adopt(0, Program));
    return Opened;
  }

  static ContextStatus getSupervisor(const OpenedCore &Core) {
    return cantFail(Core.Dev->status(0))[0].Contexts[Supervisor];
  }
  static wire::Status::Context &getSupervisor(wire::Facts::Tile &Tile) {
    return *Tile.mutable_dump()->mutable_status()->mutable_contexts(Supervisor);
  }

  const std::unique_ptr<Device> Dev =
      cantFail(Device::open(spec("Sim21:tiles=1")));
  const std::shared_ptr<const Image> Program = Rig::link({BRI_t(Entry)}, {});
};

TEST_F(OldCore, EachStopGetsItsCauseAndKeepsItsWords) {
  for (const OldStop &Old : OldStops) {
    SCOPED_TRACE(Old.Words);
    ContextStatus Read = getSupervisor(save({}, [&](wire::Facts &Facts) {
      for (wire::Facts::Tile &Tile : *Facts.mutable_tiles()) {
        getSupervisor(Tile).set_reason(toWire(Old.Reason));
        getSupervisor(Tile).set_exception(toWire(Old.Type));
        getSupervisor(Tile).set_description(Old.Words);
      }
    }));
    EXPECT_EQ(Read.Reason, Old.Reason);
    EXPECT_EQ(Read.Cause.Kind, Old.Kind);
    EXPECT_EQ(Read.Cause.describe(Read.Type), Old.Words);

    // A new file has the words too, and is read without them.
    CoreRequest Request;
    Request.Amend = [&](unsigned, TileStatus &Status) {
      Status.Contexts[Supervisor] = Read;
    };
    ContextStatus Again = getSupervisor(save(Request, [&](wire::Facts &Facts) {
      for (wire::Facts::Tile &Tile : *Facts.mutable_tiles()) {
        EXPECT_EQ(getSupervisor(Tile).description(), Old.Words);
        getSupervisor(Tile).clear_description();
      }
    }));
    EXPECT_EQ(Again.Cause, Read.Cause);
  }
}

TEST_F(OldCore, EachPauseGetsItsCause) {
  for (std::pair<K, const char *> Old :
       {std::pair(K::Attached, "attached"),
        {K::Interrupted, "interrupted"},
        {K::StoppedWithOthers, "stopped with the other tiles"},
        {K::OutOfTime, "out of time"},
        {K::RunningWhenSaved, "running when the core file was saved"}}) {
    CoreRequest Request;
    Request.Notes.Pauses[Old.first] = 0;
    OpenedCore Core = save(Request, [&](wire::Facts &Facts) {
      if (!Facts.has_notes())
        return;
      EXPECT_EQ(Facts.notes().pauses(0).description(), Old.second);
      Facts.mutable_notes()->mutable_pauses(0)->clear_cause();
    });
    EXPECT_EQ(Core.Notes.Pauses, Request.Notes.Pauses);
  }
}

} // namespace
