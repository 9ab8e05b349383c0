//===-- RegisterGroups.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RegisterGroups.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Utility/RegisterValue.h"
#include "llvm/Support/Endian.h"

using namespace lldb;
using namespace lldb_private;

using Words = llvm::SmallVector<llvm::support::ulittle32_t, 4>;

bool colossus::ReadRegisterGroup(RegisterContext &context,
                                 const RegisterInfo &group,
                                 RegisterValue &value) {
  Words words(group.byte_size / 4);
  for (auto [index, word] : llvm::enumerate(words)) {
    RegisterValue member;
    if (!context.ReadRegister(
            context.GetRegisterInfoAtIndex(group.value_regs[index]), member))
      return false;
    word = member.GetAsUInt32();
  }
  // From memory, LLDB would swap the halves of 128 bits.
  if (words.size() == 4) {
    value.SetUInt128(llvm::APInt(128, {llvm::Make_64(words[1], words[0]),
                                       llvm::Make_64(words[3], words[2])}));
    return true;
  }
  Status error;
  return value.SetFromMemoryData(group, words.data(), group.byte_size,
                                 eByteOrderLittle, error);
}

bool colossus::WriteRegisterGroup(RegisterContext &context,
                                  const RegisterInfo &group,
                                  const RegisterValue &value) {
  Words words(group.byte_size / 4);
  Status error;
  if (!value.GetAsMemoryData(group, words.data(), group.byte_size,
                             eByteOrderLittle, error))
    return false;
  for (auto [index, word] : llvm::enumerate(words))
    if (!context.WriteRegisterFromUnsigned(group.value_regs[index], word))
      return false;
  return true;
}
