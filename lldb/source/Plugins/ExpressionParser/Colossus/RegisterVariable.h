//===-- RegisterVariable.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_REGISTERVARIABLE_H
#define LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_REGISTERVARIABLE_H

#include "lldb/lldb-private.h"
#include <optional>

namespace lldb_private::colossus {

/// Whether \p variable is a tile's, and has no address just now.
bool IsRegisterVariable(ValueObject &variable);

/// Whether it is also a number or a container of which a part is gone. LLDB
/// would show that as zero.
bool IsPartlyLost(ValueObject &variable);

/// Whether \p member is a number or a container within such a variable, and is
/// not all there.
bool IsLostMember(ValueObject &member);

/// Whether such a variable has such a member. An expression copies all of it.
bool HasLostMember(ValueObject &variable);

/// Some bytes of a register, or of a run of them.
struct RegisterBytes {
  uint32_t dwarf_number;
  uint64_t offset, size;
};

/// Where \p value is, if it is such a variable or a part of one, and a register
/// has it. Of a value in pieces, this is the last.
std::optional<RegisterBytes> FindRegisterBytes(ValueObject &value);

/// Assigns to such a variable. LLDB would drop an assignment to one that is
/// spread over several registers, as every 64-bit scalar is, and would read the
/// text of a float as an integer.
Status SetRegisterVariable(ValueObject &variable, const DataExtractor &data);
Status SetRegisterVariable(ValueObject &variable, const char *text);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_REGISTERVARIABLE_H
