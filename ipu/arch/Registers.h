//===-- Registers.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_REGISTERS_H
#define IPU_ARCH_REGISTERS_H

#include "ipu/arch/Architecture.h"
#include <optional>

namespace ipu {

/// A range of bits in a register.
struct BitField {
  uint8_t Shift;
  uint8_t Width;

  /// The field's bits, in place.
  constexpr uint32_t mask() const { return ~0u >> (32 - Width) << Shift; }
  /// The field's value in \p Register.
  constexpr uint32_t get(uint32_t Register) const {
    return (Register & mask()) >> Shift;
  }
  /// \p Value moved into place.
  constexpr uint32_t make(uint32_t Value) const {
    return Value << Shift & mask();
  }
};

// Each register's index and fields, in the namespaces `scsr` (supervisor),
// `wcsr` (worker) and `tdi`: for example scsr::SSR and scsr::SSR_ETYPE. A field
// whose width varies by architecture has its greatest width here.
#define GET_REGISTER_CONSTANTS
#include "ipu/arch/Registers.inc"

/// Worker registers from this index up are reached by `uget` and `uput`, whose
/// operand is the index less this.
constexpr unsigned UpperRegisterBase = 0x100;

enum class RegisterSpace : uint8_t { Supervisor, Worker, TDI };

enum class RegisterAccess : uint8_t {
  ReadOnly,
  ReadWrite,
  /// Reads 0.
  WriteOnly,
  /// Writing 1 to a bit clears something. Reads 0.
  WriteOneToClear,
};

struct RegisterField {
  llvm::StringLiteral Name;
  BitField Bits;
};

struct ControlRegister {
  llvm::StringLiteral Name;
  unsigned Index;
  RegisterAccess Access;
  /// The bits of all fields. The others read 0 and ignore writes.
  uint32_t Mask;
  /// Lowest first.
  llvm::ArrayRef<RegisterField> Fields;
};

/// The registers of one space, by rising index.
llvm::ArrayRef<ControlRegister> getControlRegisters(const Architecture &Arch,
                                                    RegisterSpace Space);
/// Returns null if there is no such register.
const ControlRegister *findControlRegister(const Architecture &Arch,
                                           RegisterSpace Space, unsigned Index);
const ControlRegister *findControlRegister(const Architecture &Arch,
                                           RegisterSpace Space,
                                           llvm::StringRef Name);

/// The $m registers, and the $a registers that only workers have.
enum class RegisterFile : uint8_t { Main, Aux };
constexpr unsigned RegistersPerFile = 16;

/// The $m registers with a role.
namespace mreg {
enum : unsigned { BP = 8, FP, LR, SP, WorkerBase, VertexBase, Zero = 15 };
} // namespace mreg

/// The registers from these numbers up drop writes.
constexpr unsigned NumWritableMain = 12;
constexpr unsigned NumWritableAux = 8;

struct GeneralRegister {
  /// Without the `$`: "m11".
  llvm::StringLiteral Name;
  /// Such as "sp", or empty.
  llvm::StringLiteral Alias;
  /// Graphcore's compiler gives 15 to $a0, so $m15 has no number.
  std::optional<unsigned> DWARFNumber;
  bool Writable;
};

/// The sixteen registers of \p File, by number.
llvm::ArrayRef<GeneralRegister> getGeneralRegisters(RegisterFile File);

} // namespace ipu

#endif // IPU_ARCH_REGISTERS_H
