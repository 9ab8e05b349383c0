//===-- CallingConvention.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_ABI_COLOSSUS_CALLINGCONVENTION_H
#define LLDB_SOURCE_PLUGINS_ABI_COLOSSUS_CALLINGCONVENTION_H

// Where arguments and results travel. This follows ColossusCallingConv.td, and
// the way that the code generator splits a type into legal parts.

#include "lldb/lldb-private.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace llvm {
class Type;
} // namespace llvm

namespace lldb_private::colossus {

using Bytes = llvm::SmallVector<uint8_t, 16>;

/// What the convention needs to know of a scalar or a vector.
struct ValueShape {
  /// A double is not Float: it travels as two integers.
  enum Kind { Unsigned, Signed, Float } kind = Unsigned;
  unsigned lane_size = 4;
  unsigned lanes = 1;

  /// These give nothing for a type that travels in memory.
  static std::optional<ValueShape> Of(const CompilerType &type);
  static std::optional<ValueShape> Of(llvm::Type &type);
};

struct CallArgument {
  ValueShape shape;
  /// The value as it lies in memory.
  Bytes bytes;

  static CallArgument Word(uint32_t value);
};

class CallingConvention {
public:
  /// Worker code passes floats in $a registers, and other code in $m registers.
  CallingConvention(Thread &thread, bool worker_code)
      : m_thread(thread), m_worker_code(worker_code) {}

  enum Prototype {
    Fixed,
    Variadic,
    /// Arguments go both in registers and on the stack, if registers hold all.
    Unknown,
  };

  /// Makes the thread call \p function when it resumes, with its stack below
  /// \p sp.
  llvm::Error SetUpCall(lldb::addr_t function, lldb::addr_t return_address,
                        lldb::addr_t sp, llvm::ArrayRef<CallArgument> arguments,
                        Prototype prototype) const;

  /// The thread must be at the first instruction of a function.
  llvm::Expected<std::vector<Bytes>>
  ReadArguments(llvm::ArrayRef<ValueShape> shapes) const;

  /// If not, the caller passes an address for it as the first argument.
  bool ReturnsInRegisters(ValueShape shape) const;
  llvm::Expected<Bytes> ReadResult(ValueShape shape) const;
  llvm::Error WriteResult(ValueShape shape,
                          llvm::ArrayRef<uint8_t> bytes) const;

private:
  Thread &m_thread;
  const bool m_worker_code;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_ABI_COLOSSUS_CALLINGCONVENTION_H
