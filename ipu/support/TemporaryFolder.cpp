//===-- TemporaryFolder.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/support/TemporaryFolder.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;

Expected<std::unique_ptr<TemporaryFolder>> TemporaryFolder::create() {
  SmallString<128> Parent;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Parent);
  sys::fs::make_absolute(Parent);
  std::string Path = (Parent + "/ipu-XXXXXX").str();
  if (!mkdtemp(Path.data()))
    return makeError("cannot make a temporary folder in {0}: {1}", Parent,
                     errnoAsErrorCode().message());
  std::unique_ptr<TemporaryFolder> Result(new TemporaryFolder(Path));
  if (Error E = Cleaner::start(Path).moveInto(Result->AtEnd))
    return E;
  return Result;
}

TemporaryFolder::~TemporaryFolder() {
  if (!AtEnd || AtEnd->isOurs())
    sys::fs::remove_directories(Path);
}
