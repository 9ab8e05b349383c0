//===-- PlainData.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_PLAINDATA_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_PLAINDATA_H

#include "lldb/Symbol/CompilerType.h"

namespace lldb_private::colossus {

/// A large value that its bytes say everything about: numbers, and arrays,
/// structures and contiguous containers of them.
class PlainData {
public:
  /// Gives nothing for a small value, or one of any other kind.
  static std::optional<PlainData> Read(ValueObject &object);

  /// Whether the bytes are a container's elements, and not the object's own.
  bool IsSequence() const { return m_is_sequence; }
  /// With zeros for padding, so that equal values have equal bytes.
  llvm::ArrayRef<uint8_t> GetBytes() const { return m_bytes; }

  /// The first part that \p usual does not have, such as `[7].x = 2`.
  std::string FindDifference(const PlainData &usual) const;

private:
  /// That of an element, for a sequence.
  CompilerType m_type;
  bool m_is_sequence = false;
  std::vector<uint8_t> m_bytes;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_PLAINDATA_H
