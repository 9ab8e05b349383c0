//===-- Memory.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"
#include "Chip.h"
#include "DAP.h"
#include "JSONUtils.h"
#include "ipu/support/Errors.h"
#include "lldb/API/SBMemoryRegionInfo.h"
#include "llvm/Support/Base64.h"

using namespace lldb_dap;
using namespace lldb_dap::colossus;

/// More bytes than a tile has, and more instructions than it has room for.
static constexpr int64_t g_most_bytes = 1 << 20, g_most_instructions = 1 << 18;
static constexpr int64_t g_word_size = 4, g_bundle_size = 8;

namespace {
struct Place {
  lldb::SBTarget target;
  int64_t address;
};
} // namespace

static std::string ToHex(int64_t address) {
  return llvm::formatv("{0:x}", uint32_t(address));
}

void colossus::AddMemoryReference(lldb::SBValue value, Object &object) {
  lldb::addr_t address = value.GetType().IsPointerType()
                             ? value.GetValueAsUnsigned(LLDB_INVALID_ADDRESS)
                             : value.GetLoadAddress();
  if (address > UINT32_MAX)
    return;
  std::string reference = ToHex(address);
  if (g_dap.debugger.GetNumTargets() > 1)
    reference += llvm::formatv("@{0}", GetTile(value.GetProcess()));
  object["memoryReference"] = reference;
}

static llvm::Expected<Place> FindPlace(const Object &arguments) {
  llvm::StringRef reference = GetString(arguments, "memoryReference");
  auto [digits, suffix] = reference.split('@');
  uint32_t address;
  unsigned tile = GetTile(g_dap.debugger.GetSelectedTarget().GetProcess());
  if (digits.getAsInteger(0, address) ||
      (!suffix.empty() && suffix.getAsInteger(10, tile)))
    return ipu::makeError("'{0}' is not a memory reference, such as 0x4c000, "
                          "or 0x4c000@7 for tile 7",
                          reference);
  llvm::Expected<lldb::SBTarget> target = FindTarget(tile);
  if (!target)
    return target.takeError();
  return Place{*target,
               uint32_t(address + GetUnsigned(arguments, "offset", 0))};
}

Reply colossus::ReadMemory(Object &arguments) {
  llvm::Expected<Place> place = FindPlace(arguments);
  if (!place)
    return place.takeError();
  int64_t count =
      std::clamp<int64_t>(GetSigned(arguments, "count", 0), 0, g_most_bytes);
  std::string bytes(count, 0);
  lldb::SBError error;
  lldb::SBProcess process = place->target.GetProcess();
  bytes.resize(process.ReadMemory(place->address, bytes.data(), count, error));

  // The editor goes on after the unreadable bytes, so they end where memory
  // begins.
  uint64_t end = place->address + count;
  lldb::SBMemoryRegionInfo region;
  if (process.GetMemoryRegionInfo(place->address, region).Success() &&
      !region.IsReadable())
    end = std::min(end, region.GetRegionEnd());
  return Object{{"address", ToHex(place->address)},
                {"data", llvm::encodeBase64(bytes)},
                {"unreadableBytes", end - place->address - bytes.size()}};
}

Reply colossus::WriteMemory(Object &arguments) {
  llvm::Expected<Place> place = FindPlace(arguments);
  if (!place)
    return place.takeError();
  std::vector<char> bytes;
  if (llvm::Error error =
          llvm::decodeBase64(GetString(arguments, "data"), bytes))
    return error;
  lldb::SBError error;
  size_t size = place->target.GetProcess().WriteMemory(
      place->address, bytes.data(), bytes.size(), error);
  if (!bytes.empty() && error.Fail())
    return llvm::createStringError(llvm::StringRef(error.GetCString()));
  return Object{{"bytesWritten", size}};
}

/// The size of the instruction at \p address. Outside memory, a word counts as
/// one.
static int64_t GetSize(lldb::SBTarget &target, int64_t address) {
  return std::max<int64_t>(
      g_word_size, target.ReadInstructions(lldb::SBAddress(address, target), 1)
                       .GetInstructionAtIndex(0)
                       .GetByteSize());
}

/// The address that is \p count instructions after, or before, \p place.
static int64_t Skip(Place &place, int64_t count) {
  int64_t address = place.address;
  for (; count > 0; --count)
    address += GetSize(place.target, address);
  // Only the first word of a bundle says that it is in one.
  for (; count < 0; ++count)
    address -= GetSize(place.target, address - g_bundle_size);
  return address;
}

// Upstream takes the offset in instructions for one in bytes, and may give
// fewer than were asked for, where editors count on each.
Reply colossus::Disassemble(Object &arguments) {
  llvm::Expected<Place> place = FindPlace(arguments);
  if (!place)
    return place.takeError();
  int64_t count = GetSigned(arguments, "instructionCount", 0);
  int64_t offset = GetSigned(arguments, "instructionOffset", 0);
  if (count > g_most_instructions || offset > g_most_instructions ||
      offset < -g_most_instructions)
    return ipu::makeError("a tile has no room for so many instructions");
  place->address = llvm::alignDown(place->address, g_word_size);
  g_dap.target = place->target;

  Array instructions;
  for (int64_t address = Skip(*place, offset); count > 0;
       --count, address += GetSize(place->target, address)) {
    std::optional<Object> one = llvm::expectedToStdOptional(
        CallUpstream("disassemble",
                     Object{{"memoryReference", ToHex(address)},
                            {"instructionCount", 1},
                            {"resolveSymbols",
                             GetBoolean(arguments, "resolveSymbols", false)}}));
    Object instruction{{"instruction", "??"}, {"presentationHint", "invalid"}};
    if (one)
      for (Object *found : GetObjects(*one, "instructions"))
        instruction = std::move(*found);
    instruction["address"] = ToHex(address);
    instructions.push_back(std::move(instruction));
  }
  return Object{{"instructions", std::move(instructions)}};
}
