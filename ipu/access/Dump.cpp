//===-- Dump.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Dump.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace ipu;
using namespace llvm;

std::pair<uint32_t, bool> PageNumbers::insert(StringRef Page) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Page));
  auto [Entry, IsNew] =
      ByHash.try_emplace({Hash.low64, Hash.high64}, ByHash.size());
  return {Entry->second, IsNew};
}
