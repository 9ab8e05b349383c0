//===-- ChipState.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_DIAGNOSIS_CHIPSTATE_H
#define IPU_ANALYSIS_DIAGNOSIS_CHIPSTATE_H

// What the parts of a diagnosis share.

#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "llvm/ADT/StringMap.h"

namespace ipu::diagnosis {

struct Stack {
  /// Innermost first, and never empty.
  std::vector<SourceFrame> Frames;
  /// Owns the frames' locations.
  std::shared_ptr<const Unwinder> Program;

  /// The innermost frame that is not the runtime's, or null.
  const SourceFrame *findUsersFrame() const;
  /// The same, but any frame if the user has none.
  const SourceFrame &where() const;
  /// Such as `main at a.c:7`, for each of the user's frames beyond where().
  std::vector<std::string> describeCallers() const;
  /// The same for stacks that are at one line of the user's, by the same calls.
  /// The depth of a recursion makes no difference.
  std::string getKey() const;
};

/// The contexts of one tile that are at one place.
struct ContextGroup {
  /// A bit for each.
  unsigned Contexts = 0;
  /// The lowest, whose stack this is.
  unsigned First = 0;
  Stack Where;
  /// The same on tiles that have the same contexts there.
  std::string Key;
};

class ChipState {
public:
  ChipState(Device &Dev, UnwinderCache &Unwinders,
            const DiagnosisRequest &Request, std::vector<TileStatus> Statuses)
      : Dev(Dev), Request(Request), Unwinders(Unwinders),
        Statuses(std::move(Statuses)) {}

  const TileStatus &status(unsigned Tile) const { return Statuses[Tile]; }
  std::shared_ptr<const Unwinder> getUnwinder(unsigned Tile) {
    return Unwinders.get(Dev.program(Tile));
  }
  Stack getStack(unsigned Tile, unsigned Context);
  /// Parts \p Contexts by their stacks, and by what \p Describe says of each.
  std::vector<ContextGroup> groupContexts(
      unsigned Tile, unsigned Contexts,
      llvm::function_ref<std::string(const ContextStatus &, const Stack &)>
          Describe = nullptr);
  /// Nothing can be resumed in a core file.
  bool canResume() const { return Dev.spec().Core.empty(); }

  /// Adds \p Tile to the finding with \p Key, which \p Fill makes if it is new.
  /// Tiles must come in rising order.
  Finding &report(unsigned Tile, llvm::StringRef Kind, const llvm::Twine &Key,
                  llvm::function_ref<void(Finding &)> Fill);
  std::vector<Finding> takeFindings() { return std::move(Findings); }

  Device &Dev;
  const DiagnosisRequest &Request;
  /// These two are for the Diagnosis.
  std::optional<WrongStep> FirstWrongStep;
  bool WantsHistory = false;

private:
  UnwinderCache &Unwinders;
  const std::vector<TileStatus> Statuses;
  std::vector<Finding> Findings;
  llvm::StringMap<size_t> Keys;
};

/// Without debug information, only its name tells whose a function is.
bool hasRuntimesName(llvm::StringRef Name);

/// The function's name, or without one the address.
std::string describeFunction(const SourceFrame &Frame);

/// The commands that select \p Context of \p Tile, and then run \p Command.
std::string describeCommands(unsigned Tile, unsigned Context,
                             llvm::StringRef Command);

/// Reports each different fault of \p Tile.
void reportFaults(ChipState &Chip, unsigned Tile);

/// A line for each live context of \p Tile that has left its stack.
std::vector<std::string> findOverflows(ChipState &Chip, unsigned Tile);

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_CHIPSTATE_H
