//===-- MappedPort.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CARD_MAPPEDPORT_H
#define IPU_ACCESS_CARD_MAPPEDPORT_H

#include "ipu/access/CardFiles.h"
#include "ipu/arch/Port.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace ipu {

/// Maps the configuration BAR of \p Card, without reading or writing it, and
/// keeps other debuggers out while the port lasts.
llvm::Expected<std::unique_ptr<Port>> mapCard(const CardFile &Card);

} // namespace ipu

#endif // IPU_ACCESS_CARD_MAPPEDPORT_H
