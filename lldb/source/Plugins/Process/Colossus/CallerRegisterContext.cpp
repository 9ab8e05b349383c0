//===-- CallerRegisterContext.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallerRegisterContext.h"
#include "RegisterGroups.h"
#include "lldb/Target/ABI.h"
#include "lldb/Target/Process.h"
#include "lldb/Utility/RegisterValue.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::RegisterLocation;

std::optional<RegisterLocation>
CallerRegisterContext::Locate(const RegisterInfo &info) const {
  if (llvm::StringRef(info.name).equals_insensitive("pc"))
    return RegisterLocation{RegisterLocation::Computed, m_frame.PC};
  for (unsigned reg = 0; reg != ipu::NumFrameRegisters; ++reg)
    if (ipu::getFrameRegister(reg).Name == info.name)
      return m_thread.GetProcess()->GetABI()->RegisterIsVolatile(&info)
                 ? RegisterLocation()
                 : m_frame.Registers[reg];
  return std::nullopt;
}

bool CallerRegisterContext::ReadRegister(const RegisterInfo *info,
                                         RegisterValue &value) {
  if (!info)
    return false;
  if (info->value_regs)
    return ReadRegisterGroup(*this, *info, value);
  std::optional<RegisterLocation> location = Locate(*info);
  if (!location)
    return m_live->ReadRegister(info, value);
  std::optional<uint32_t> word = location->read(m_reader);
  if (word)
    value.SetUInt32(*word);
  return word.has_value();
}

bool CallerRegisterContext::WriteRegister(const RegisterInfo *info,
                                          const RegisterValue &value) {
  if (!info)
    return false;
  if (info->value_regs)
    return WriteRegisterGroup(*this, *info, value);
  std::optional<RegisterLocation> location = Locate(*info);
  if (!location)
    return m_live->WriteRegister(info, value);
  if (location->Kind == RegisterLocation::InRegister)
    return m_live->WriteRegister(m_reader.FindRegister(location->Where), value);
  Status error;
  return location->Kind == RegisterLocation::InMemory &&
         m_thread.GetProcess()->WritePointerToMemory(
             location->Where, value.GetAsUInt32(), error);
}
