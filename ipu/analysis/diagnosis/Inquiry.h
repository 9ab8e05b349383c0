//===-- Inquiry.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_DIAGNOSIS_INQUIRY_H
#define IPU_ANALYSIS_DIAGNOSIS_INQUIRY_H

// What the parts of a diagnosis share.

#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "llvm/ADT/StringMap.h"

namespace ipu::diagnosis {

struct Stack {
  /// Innermost first, and never empty.
  std::vector<SourceFrame> Frames;

  /// The innermost frame that is not the runtime's, or null.
  const SourceFrame *findUsersFrame() const;
  /// The same, but any frame if the user has none.
  const SourceFrame &where() const;
  /// Such as `main at a.c:7`, for each of the user's frames beyond where().
  std::vector<std::string> describeCallers() const;
};

class Inquiry {
public:
  Inquiry(Device &Dev, UnwinderCache &Unwinders,
          const DiagnosisRequest &Request, std::vector<TileStatus> Statuses)
      : Dev(Dev), Request(Request), Unwinders(Unwinders),
        Statuses(std::move(Statuses)) {}

  const TileStatus &status(unsigned Tile) const { return Statuses[Tile]; }
  std::shared_ptr<const Unwinder> getUnwinder(unsigned Tile) {
    return Unwinders.get(Dev.program(Tile));
  }
  Stack getStack(unsigned Tile, unsigned Context);

  /// Adds \p Tile to the finding with \p Key, which \p Fill makes if it is new.
  /// Tiles must come in rising order.
  Finding &report(unsigned Tile, llvm::StringRef Kind, const llvm::Twine &Key,
                  llvm::function_ref<void(Finding &)> Fill);
  std::vector<Finding> takeFindings() { return std::move(Findings); }

  Device &Dev;
  const DiagnosisRequest &Request;

private:
  UnwinderCache &Unwinders;
  const std::vector<TileStatus> Statuses;
  std::vector<Finding> Findings;
  llvm::StringMap<size_t> Keys;
};

/// The function's name, or without one the address.
std::string describeFunction(const SourceFrame &Frame);

/// Reports each different fault of \p Tile.
void reportFaults(Inquiry &Q, unsigned Tile);

/// A line for each live context of \p Tile that has left its stack.
std::vector<std::string> findOverflows(Inquiry &Q, unsigned Tile);

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_INQUIRY_H
