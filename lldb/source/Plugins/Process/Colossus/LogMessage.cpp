//===-- LogMessage.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LogMessage.h"
#include "ipu/support/Printable.h"

using namespace lldb_private::colossus;

/// The place of the brace that closes the one with which \p text starts, or 0.
static size_t FindClosingBrace(llvm::StringRef text) {
  unsigned depth = 0;
  for (auto [place, letter] : llvm::enumerate(text)) {
    depth += letter == '{';
    if (letter == '}' && --depth == 0)
      return place;
  }
  return 0;
}

LogMessage::LogMessage(llvm::StringRef text) : m_text(text) {
  for (; !text.empty(); text = text.drop_front()) {
    if (size_t end = text.front() == '{' ? FindClosingBrace(text) : 0) {
      m_parts.emplace_back(std::exchange(m_tail, ""),
                           TileExpression(text.slice(1, end)));
      text = text.drop_front(end);
      continue;
    }
    if (text.starts_with("\\{") || text.starts_with("\\}"))
      text = text.drop_front();
    m_tail += text.front();
  }
}

std::string LogMessage::Format(Inspector &inspector, unsigned tile,
                               const ipu::TileStatus &status,
                               unsigned context) const {
  std::string line;
  for (const auto &[before, expression] : m_parts) {
    llvm::Expected<Inspector::Value> value = inspector.Evaluate(
        expression, tile, status, 1u << context, /*wants_text=*/true);
    line += before + (value ? value->ToString(/*whole=*/false)
                            : "<" + llvm::toString(value.takeError()) + ">");
  }
  // LLDB spreads a structure over several lines.
  std::replace(line.begin(), line.end(), '\n', ' ');
  return llvm::formatv("tile {0} {1}: {2}\n", tile,
                       ipu::getContextName(context),
                       ipu::printable(line + m_tail));
}
