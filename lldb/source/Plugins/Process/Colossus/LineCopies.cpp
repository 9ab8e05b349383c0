//===-- LineCopies.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LineCopies.h"
#include "Executable.h"
#include "ipu/analysis/stepping/CodePlaces.h"
#include "lldb/Core/Module.h"
#include "lldb/Symbol/CompileUnit.h"
#include "llvm/ADT/DenseSet.h"

using namespace lldb_private;

static uint32_t GetAddress(const SymbolContext &row) {
  return row.line_entry.range.GetBaseAddress().GetFileAddress();
}

std::vector<SymbolContext>
colossus::FindLineCopies(llvm::ArrayRef<SymbolContext> rows) {
  std::map<Block *, ipu::LineRows> blocks;
  for (const SymbolContext &row : rows)
    if (row.block && row.comp_unit && row.comp_unit->GetIsOptimized())
      blocks[row.block].try_emplace(GetAddress(row), row.line_entry.column);

  llvm::DenseSet<std::pair<Block *, uint32_t>> chosen;
  for (const auto &[block, columns] : blocks)
    if (auto image = BorrowImage(*block->CalculateSymbolContextModule()))
      for (uint32_t address : ipu::findCopies(*image, columns))
        chosen.insert({block, address});

  std::vector<SymbolContext> copies;
  for (const SymbolContext &row : rows)
    if (chosen.contains({row.block, GetAddress(row)}))
      copies.push_back(row);
  return copies;
}
