//===-- SystemCalls.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/SystemCalls.h"
#include "ipu/arch/HostCalls.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;

static constexpr uint32_t Failed = -1;
static constexpr uint32_t LongestMessage = 1024;

PendingSystemCall::PendingSystemCall(TileLink &Link, unsigned Context)
    : Link(Link), Context(Context), Call(SystemCall(get(0))) {}

uint32_t PendingSystemCall::get(unsigned M) {
  return Link.Debug.readMain(Context, M);
}

void PendingSystemCall::set(unsigned M, uint32_t Value) {
  Link.Debug.writeRegister(Context, {RegisterId::Main, uint16_t(M)}, Value);
}

bool PendingSystemCall::returns() const {
  return Call == SystemCall::Write || Call == SystemCall::GetArgs ||
         Call == SystemCall::GetTile;
}

uint32_t PendingSystemCall::write() {
  uint32_t Descriptor = get(1), Address = get(2), Size = get(3);
  if (Descriptor != 1 && Descriptor != 2)
    return Failed;
  if (Size == 0)
    return 0;
  if (!Link.Arch.contains(Address, Size))
    return Failed;
  std::vector<uint8_t> Bytes = Link.readMemory(Context, Address, Size);
  Link.Events.Output.push_back(
      {Link.Number, Descriptor == 2, toStringRef(Bytes).str()});
  return Size;
}

// The buffer gets argv, with its closing null, and then the strings.
uint32_t PendingSystemCall::getArguments() {
  ArrayRef<std::string> Arguments = *Link.Arguments;
  uint32_t Address = get(1), Size = get(2);
  std::vector<uint8_t> Bytes(4 * (Arguments.size() + 1));
  for (auto [Index, Argument] : enumerate(Arguments)) {
    support::endian::write32le(&Bytes[4 * Index], Address + Bytes.size());
    append_range(Bytes, Argument);
    Bytes.push_back(0);
  }
  if (Bytes.size() > Size || !Link.Arch.contains(Address, Bytes.size()))
    return Failed;
  Link.Debug.writeMemory(Context, Address, Bytes);
  return Arguments.size();
}

std::string PendingSystemCall::readMessage(uint32_t Address) {
  if (!Link.Arch.contains(Address))
    return "";
  std::vector<uint8_t> Bytes =
      Link.readMemory(Context, Address,
                      std::min(LongestMessage, Link.Arch.MemoryEnd - Address));
  return printable(toStringRef(Bytes).split('\0').first.rtrim());
}

PendingSystemCall::Outcome PendingSystemCall::serve() {
  Link.Logger(LogLevel::Debug, "tile {0}: {1} makes {2}", Link.Number,
              getContextName(Context), describeSystemCall(number()));
  if (isHostCall(Call))
    return Link.callHost(Context);
  switch (Call) {
  case SystemCall::Exit:
    return {Outcome::Exit, int(get(1))};
  case SystemCall::Write:
    set(0, write());
    return {};
  case SystemCall::GetArgs:
    set(0, getArguments());
    return {};
  case SystemCall::StackOverflow:
    return {Outcome::Fatal, 0, CauseKind::StackOverflow};
  case SystemCall::GetTile:
    set(0, Link.Number);
    set(1, Link.Spec.tileCount());
    set(2, Link.Spec.TilesPerIPU);
    return {};
  case SystemCall::Abort:
    return {Outcome::Fatal, 0, {CauseKind::Abort, readMessage(get(1))}};
  }
  return {Outcome::Fatal, 0, {CauseKind::UnknownSystemCall, number()}};
}
