//===-- Session.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/engine/Session.h"
#include "ipu/poplar/graph/CodeletLibrary.h"
#include "ipu/poplar/graph/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Program.h"
#include <iostream>
#include <sys/wait.h>
#include <unistd.h>

using namespace poplar;
using namespace poplar::core;
using ipu::link::Request;

static constexpr size_t MostPendingBytes = 16 << 20;

namespace {
/// What the whole process has one of.
struct Shared {
  std::mutex Mutex;
  /// Empty while a session has it.
  std::optional<ipu::Socket> Inherited = ipu::Socket::takeInherited();
  const bool HasInherited = Inherited.has_value();
  /// Only ipu-run and the debugger make a trace.
  bool IsTraced() const { return HasInherited && !Inherited; }
  std::vector<ipu::link::Mark> Marks;
  std::vector<std::string> OpenMarks;
};
} // namespace

/// It is never destroyed, since an engine may be a global too.
static Shared &getShared() {
  static auto *One = new Shared;
  return *One;
}

/// Before the program can start others, which would get the link too.
[[maybe_unused]] static const Shared &Early = getShared();

static ipu::link::Mark makeMark(const std::string &Name, bool Begins) {
  ipu::link::Mark Mark;
  Mark.set_name(Name);
  Mark.set_begins(Begins);
  return Mark;
}

void core::addMark(std::string Name, bool Begins) {
  Shared &All = getShared();
  std::lock_guard Lock(All.Mutex);
  if (All.IsTraced())
    All.Marks.push_back(makeMark(Name, Begins));
  if (Begins)
    All.OpenMarks.push_back(std::move(Name));
  else if (auto Open = llvm::find(All.OpenMarks, Name);
           Open != All.OpenMarks.end())
    All.OpenMarks.erase(Open);
}

Session::Session(ipu::link::Load Graph) : Owner(getpid()) {
  Shared &All = getShared();
  if (std::lock_guard Lock(All.Mutex); All.Inherited) {
    Link.emplace(std::move(*All.Inherited));
    All.Inherited.reset();
  } else if (All.HasInherited) {
    std::cerr << "poplar: ipu-run and the debugger have one device at a time, "
                 "and will not see this second one\n";
  }
  if (!Link) {
    std::string Path = getToolsFolder() + "/../lib/ipu-graph-runner";
    auto Child = check<system_runtime_error>(
        ipu::Socket::spawn({Path, {Path}, /*IsApart=*/true}));
    Runner = Child.Process;
    Link.emplace(std::move(Child.Link));
  }
  *Next.mutable_load() = std::move(Graph);
  request(Request::LOAD);
  if (std::lock_guard Lock(All.Mutex); !Runner)
    for (const std::string &Name : All.OpenMarks)
      *Next.add_marks() = makeMark(Name, /*Begins=*/true);
}

Session::~Session() { close(); }

void Session::close() {
  if (!Link || Owner != getpid())
    return;
  if (!std::exchange(IsOver, true)) {
    Next.clear_to_tiles();
    request(Request::UNLOAD);
    for (ipu::link::Reply Reply; Link->receive(Reply) && !Reply.is_last();)
      ;
  }
  if (Shared &All = getShared(); !Runner) {
    std::lock_guard Lock(All.Mutex);
    All.Inherited.emplace(std::move(*Link));
  }
  Link.reset();
  if (Runner)
    llvm::sys::RetryAfterSignal(-1, waitpid, Runner, nullptr, 0);
}

void Session::displace() {
  if (!IsOver && Owner == getpid())
    LastProfile = getProfile();
  close();
}

void Session::request(Request::Kind Kind) {
  if (Shared &All = getShared(); !Runner) {
    std::lock_guard Lock(All.Mutex);
    for (ipu::link::Mark &Mark : std::exchange(All.Marks, {}))
      *Next.add_marks() = std::move(Mark);
  }
  // The tiles print to the same files, and a debugger may never answer.
  std::cout.flush();
  std::fflush(stdout);
  Next.set_kind(Kind);
  // If the other end has gone, the next wait finds out.
  Link->send(Next);
  Next = {};
  PendingBytes = 0;
}

/// The program's command line, as a shell would take it.
static std::string getCommandLine() {
  auto Words = llvm::MemoryBuffer::getFileAsStream("/proc/self/cmdline");
  std::string Line;
  llvm::raw_string_ostream OS(Line);
  for (llvm::StringRef Word :
       llvm::split(Words ? (*Words)->getBuffer().drop_back() : "", '\0'))
    llvm::sys::printArg(OS << ' ', Word, /*Quote=*/false);
  return ipu::printable(Line);
}

ipu::link::Reply Session::awaitReply() {
  ipu::link::Reply Reply;
  bool IsLost = !Link->receive(Reply);
  if (!IsLost && !Reply.is_last())
    return Reply;
  IsOver = true;
  close();
  if (IsLost)
    fail<unrecoverable_runtime_error>("the process of the simulated device has "
                                      "ended");
  if (!Reply.has_diagnosis())
    fail<system_runtime_error>("{0}", Reply.failure().empty()
                                          ? "the tiles have exited"
                                          : Reply.failure());
  fail<application_runtime_error>(
      "{0}To stop there in the debugger: ipu-lldb -o run --{1}\n"
      "To stop at the start of the first run: ipu-run --debug{1}",
      Reply.failure(), getCommandLine());
}

char *Session::send(unsigned Tile, size_t Size) {
  if (PendingBytes > MostPendingBytes)
    request(Request::DATA);
  PendingBytes += Size;
  ipu::link::Pipe &Pipe = *Next.add_to_tiles();
  Pipe.set_tile(Tile);
  Pipe.mutable_data()->resize(Size);
  return Pipe.mutable_data()->data();
}

llvm::StringRef Session::receive(unsigned Tile, size_t Size) {
  while (Inboxes[Tile].Bytes.size() - Inboxes[Tile].Taken < Size) {
    request(Request::WAIT);
    ipu::link::Reply Reply = awaitReply();
    for (ipu::link::Pipe &Pipe : *Reply.mutable_from_tiles()) {
      Inbox &In = Inboxes[Pipe.tile()];
      In.Bytes.erase(0, std::exchange(In.Taken, 0));
      if (In.Bytes.empty())
        In.Bytes.swap(*Pipe.mutable_data());
      else
        In.Bytes += Pipe.data();
    }
  }
  Inbox &In = Inboxes[Tile];
  return llvm::StringRef(In.Bytes).substr(
      std::exchange(In.Taken, In.Taken + Size), Size);
}

std::vector<unsigned> Session::findUnread() const {
  std::vector<unsigned> Tiles;
  for (const auto &[Tile, In] : Inboxes)
    if (In.Taken != In.Bytes.size())
      Tiles.push_back(Tile);
  llvm::sort(Tiles);
  return Tiles;
}

ipu::link::Reply Session::getProfile() {
  request(Request::PROFILE);
  return awaitReply();
}
