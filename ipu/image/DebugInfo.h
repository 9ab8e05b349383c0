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

#include <memory>

namespace llvm {
class DWARFContext;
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

} // namespace ipu

#endif // IPU_IMAGE_DEBUGINFO_H
