//===-- NoCurl.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// No server has a tile's debug information. Built like this, the client does
// without libcurl, and the thirty libraries that a tarball would bundle for it.

#include "llvm/Config/llvm-config.h"
#undef LLVM_ENABLE_CURL

// NOLINTNEXTLINE(bugprone-suspicious-include)
#include "Debuginfod/HTTPClient.cpp"
