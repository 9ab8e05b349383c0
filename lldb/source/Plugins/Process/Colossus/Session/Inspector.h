//===-- Inspector.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_INSPECTOR_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_INSPECTOR_H

#include "AttachedTiles.h"
#include "HiddenProcess.h"
#include "PlainData.h"
#include "ipu/analysis/values/QuickEvaluator.h"
#include <mutex>

namespace ipu {
struct TileValue;
} // namespace ipu

namespace lldb_private::colossus {

/// An expression to be evaluated on many tiles.
struct TileExpression {
  /// With \p function, it is evaluated in that function's innermost frame.
  explicit TileExpression(llvm::StringRef text, llvm::StringRef function = "")
      : text(text), quick(ipu::QuickExpression::parse(text)),
        search{ipu::findNames(text), function.str()} {}

  std::string text;
  std::optional<ipu::QuickExpression> quick;
  ipu::ScopeSearch search;
};

/// Answers questions about tiles without their processes, and does costly work
/// once for each image. Any thread may use it.
class Inspector {
public:
  Inspector(DeviceConnection &connection, AttachedTiles &tiles)
      : m_connection(connection), m_tiles(tiles) {}

  /// Drops what is known of programs, and the hidden targets.
  void Clear();

  struct Value : ipu::QuickValue {
    /// Set instead of, or beside, the numbers if LLDB has formatted it.
    std::string text;
    /// Beside the text, which may be cut short: ValueContents::lines.
    std::string contents = {};
    /// Or else ValueContents::plain.
    std::optional<PlainData> plain = {};
    /// The function whose names it has used, if any. Only for `wants_text`.
    std::string function = {};

    /// Leaves out the end of a long array, unless \p whole.
    std::string ToString(bool whole) const;
  };

  /// Evaluates in one of \p contexts, which is a mask.
  llvm::Expected<Value> Evaluate(const TileExpression &expression,
                                 unsigned tile, const ipu::TileStatus &status,
                                 unsigned contexts, bool wants_text);

  /// The steps with which the device can evaluate \p expression at \p address,
  /// for tiles with the program of \p tile. There are none if it cannot.
  std::vector<ipu::Condition::Step>
  CompileCondition(const TileExpression &expression, unsigned tile,
                   lldb::addr_t address);

  /// The same for one of LLDB's breakpoints, whose names are those of the
  /// innermost frame. It always holds if the device cannot judge all of it.
  ipu::Condition CompileSiteCondition(llvm::StringRef text, unsigned tile,
                                      lldb::addr_t address);

  /// The bytes of a variable, or of a part of one.
  llvm::Expected<ipu::VariablePlace> Locate(const TileExpression &variable,
                                            unsigned tile,
                                            const ipu::TileStatus &status,
                                            unsigned contexts);

  /// The data that \p expression names, or else its value if that is numbers.
  llvm::Expected<ipu::TileValue> FindData(const TileExpression &expression,
                                          unsigned tile,
                                          const ipu::TileStatus &status);

  /// The global that holds \p bytes, or else nothing.
  std::string NameBytes(ipu::Image::Range bytes, unsigned tile);

  /// Where a breakpoint at a function, `file:line` or address goes.
  llvm::Expected<std::vector<lldb::addr_t>> FindCode(llvm::StringRef location,
                                                     unsigned tile);

private:
  ipu::VariableIndex &GetVariables(unsigned tile);
  llvm::Expected<Value> EvaluateIn(const TileExpression &expression,
                                   const ipu::Scope &scope, bool wants_text);
  llvm::Expected<lldb::ValueObjectSP> Compile(const std::string &text,
                                              const ipu::Scope &scope);
  llvm::Expected<ipu::Scope> FindScope(const TileExpression &expression,
                                       unsigned tile,
                                       const ipu::TileStatus &status,
                                       unsigned contexts);

  DeviceConnection &m_connection;
  AttachedTiles &m_tiles;
  std::mutex m_mutex;
  std::map<std::shared_ptr<const ipu::Image>, ipu::VariableIndex> m_variables;
  std::unique_ptr<HiddenProcess> m_process;
  /// It has no process, so its breakpoints touch no tile.
  lldb::TargetSP m_resolver;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_INSPECTOR_H
