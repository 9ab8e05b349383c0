//===-- ValueGroups.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_VALUEGROUPS_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_VALUEGROUPS_H

#include "Plugins/Process/Colossus/Session/Inspector.h"
#include "ipu/analysis/values/NumberSummary.h"

namespace lldb_private::colossus {

/// Tiles on which an expression has one value, or fails for one reason.
struct ValueGroup {
  /// Where an expression is evaluated.
  struct Place {
    unsigned tile = 0;
    ipu::TileStatus status;
    unsigned contexts = 0;
  };

  ipu::TileSet tiles;
  /// 0 unless the user chose contexts.
  unsigned contexts = 0;
  std::string text, error;
  /// The function whose variables gave the value, if any did.
  std::string function;
  /// Set if the value is one number.
  std::optional<ipu::Number> number;
  /// Set if the text is an array of plain numbers, with none left out.
  std::optional<ipu::NumberType> element_type;
  /// What sets it apart from a larger group that looks the same.
  std::string difference;

  Place first;
  /// Kept only if a second evaluation could give another.
  std::optional<Inspector::Value> value;
};

/// Sorts tiles by the value of an expression. The values together may fill a
/// chip, so it keeps their digests, and reads again the few that it compares.
class ValueGroups {
public:
  /// Unless \p whole, the text of a long array is cut short.
  ValueGroups(Inspector &inspector, const TileExpression &expression,
              bool whole);

  /// Evaluates at \p place, for a group whose contexts are \p label.
  llvm::Error Add(const ValueGroup::Place &place, unsigned label);
  /// Joins the groups of different contexts that have the same tiles and value.
  void MergeContexts();
  /// Whether the names have meant the variables of different functions.
  bool MixesFunctions() const;
  /// Finds the difference of each of the first \p count groups whose text does
  /// not show it. \p monitor hears of their tiles, and may cancel.
  llvm::Error
  FindDifferences(size_t count,
                  llvm::function_ref<llvm::Error(unsigned)> monitor);

  /// In the order in which they were first met.
  std::vector<ValueGroup> groups;
  ipu::NumberSummarizer numbers;
  /// That of the arrays.
  std::vector<uint64_t> shape;

private:
  using Digest = std::pair<uint64_t, uint64_t>;

  static Digest GetDigest(const Inspector::Value &value, llvm::StringRef error);
  llvm::Expected<Inspector::Value> Evaluate(const ValueGroup::Place &place);

  Inspector &m_inspector;
  const TileExpression &m_expression;
  const bool m_whole, m_may_assign;
  std::map<std::pair<Digest, unsigned>, size_t> m_indices;
  size_t m_text_size = 0;
};

/// Such as `[2][5]`, for the number at \p index in a flattened array.
std::string FormatIndex(size_t index, llvm::ArrayRef<uint64_t> shape);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_VALUEGROUPS_H
