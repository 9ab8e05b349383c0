//===-- ExpressionMemory.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_EXPRESSIONMEMORY_H
#define LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_EXPRESSIONMEMORY_H

#include "Plugins/ABI/Colossus/CallingConvention.h"
#include "lldb/Expression/IRMemoryMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"

namespace lldb_private::colossus {

/// The memory that an expression sees: the tile's, and addresses outside it at
/// which the debugger keeps results and copies of registers.
class ExpressionMemory {
public:
  /// Temporaries go between \p host_bottom and \p host_top, or below the stack
  /// pointer of \p thread, which may be null.
  ExpressionMemory(IRMemoryMap &map, const llvm::DataLayout &layout,
                   lldb::addr_t host_bottom, lldb::addr_t host_top,
                   Thread *thread);

  bool HasTileStack() const { return m_tile.top != 0; }
  /// Below every temporary on the tile.
  lldb::addr_t GetTileStackPointer() const { return m_tile.next; }
  llvm::Error CheckTileStack() const;

  llvm::Expected<lldb::addr_t> Allocate(uint64_t size, llvm::Align align,
                                        bool on_tile);
  /// How many bytes from \p address on exist only in the debugger.
  size_t GetHostSize(lldb::addr_t address) const;
  /// Fails if \p inst would let the address of a variable's copy pass for that
  /// of the variable.
  llvm::Error CheckAddresses(const llvm::Instruction &inst,
                             llvm::ArrayRef<llvm::Constant *> operands) const;

  llvm::Expected<Bytes> Read(lldb::addr_t address, uint64_t size);
  llvm::Error Write(lldb::addr_t address, llvm::ArrayRef<uint8_t> bytes);
  llvm::Error Copy(lldb::addr_t to, lldb::addr_t from, uint64_t size);
  llvm::Error Fill(lldb::addr_t address, uint8_t byte, uint64_t size);

  llvm::Expected<llvm::Constant *> Load(lldb::addr_t address, llvm::Type &type);
  llvm::Error Store(lldb::addr_t address, llvm::Constant &value);

  /// \name Values
  /// A value is a constant that names no symbol. A pointer is a cast integer.
  /// \{
  Bytes Encode(llvm::Constant &value) const;
  llvm::Constant *Decode(llvm::ArrayRef<uint8_t> bytes, llvm::Type &type) const;
  uint64_t ToInteger(llvm::Constant &value) const;
  llvm::Constant *ToPointer(lldb::addr_t address, llvm::Type &type) const;
  /// \}

private:
  struct Stack {
    lldb::addr_t bottom = 0, next = 0, top = 0;
    bool Holds(lldb::addr_t address) const {
      return address >= next && address < top;
    }
  };

  uint64_t GetOffset(llvm::Type &aggregate, unsigned index) const;
  bool IsTemporary(lldb::addr_t address) const {
    return m_tile.Holds(address) || m_host.Holds(address);
  }

  IRMemoryMap &m_map;
  const llvm::DataLayout &m_layout;
  Stack m_host, m_tile;
  Thread *const m_thread;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_EXPRESSIONMEMORY_H
