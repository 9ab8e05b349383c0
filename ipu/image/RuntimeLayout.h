//===-- RuntimeLayout.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_RUNTIMELAYOUT_H
#define IPU_IMAGE_RUNTIMELAYOUT_H

#include "ipu/arch/Machine.h"
#include "ipu/image/Image.h"
#include <array>

namespace llvm::object {
class ELFObjectFileBase;
} // namespace llvm::object

namespace ipu {

/// The heap and the stacks, as the linker's symbols mark them. A range is empty
/// if it is not marked, or lies outside tile memory.
struct RuntimeLayout {
  static RuntimeLayout read(const llvm::object::ELFObjectFileBase &File,
                            const Architecture &Arch);

  struct Stack {
    Image::Range Bytes;
    /// A worker may also use the scratch space above its stack.
    Image::Range WithScratch;
  };

  Image::Range Heap{};
  /// By context.
  std::array<Stack, NumContexts> Stacks{};
  /// Whether the program was linked with room for the workers' stacks.
  bool IsMarked = false;
};

} // namespace ipu

#endif // IPU_IMAGE_RUNTIMELAYOUT_H
