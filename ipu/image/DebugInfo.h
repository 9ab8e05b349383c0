//===-- DebugInfo.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_DEBUGINFO_H
#define IPU_IMAGE_DEBUGINFO_H

// LLVM's readers end the process on some damaged files, so everything reaches
// them through these. Damage costs a program its names, and nothing more.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace llvm {
class DWARFContext;
class DWARFUnit;
namespace object {
class ObjectFile;
} // namespace object
} // namespace llvm

namespace ipu {

class Image;

/// Null if the file's tables are damaged. \p Program must outlive it.
std::unique_ptr<llvm::object::ObjectFile> openObject(const Image &Program);

/// Empty if \p Object is null, or the entries of a unit are not a whole tree.
std::unique_ptr<llvm::DWARFContext>
readDWARF(const llvm::object::ObjectFile *Object);

// Under -gsplit-dwarf, a unit of the program has only its lines. Its functions,
// variables and types are in a unit of a .dwo file, which these three give.

llvm::DWARFUnit &getEntryUnit(llvm::DWARFUnit &Unit);
std::vector<llvm::DWARFUnit *> getEntryUnits(llvm::DWARFContext &DWARF);
/// That of the code at \p Address, or null.
llvm::DWARFUnit *findEntryUnit(llvm::DWARFContext &DWARF, uint32_t Address);

/// What a user may be looking for.
enum class DebugDetail { Symbols, Lines, Variables };

/// Why \p Program lacks \p Detail, all of it or one file's, and what to do. It
/// is a clause for an error, and is empty if nothing is known to be missing.
std::string explainMissing(DebugDetail Detail, const Image &Program);

/// \p Message, and then \p Cause if there is one.
inline std::string withCause(std::string Message, const std::string &Cause) {
  return Cause.empty() ? Message : Message + "; " + Cause;
}

} // namespace ipu

#endif // IPU_IMAGE_DEBUGINFO_H
