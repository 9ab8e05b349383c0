//===-- ArchiveChecker.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/ArchiveChecker.h"
#include "ipu/image/Program.h"
#include "ipu/support/Errors.h"
#include "llvm/Object/Archive.h"

using namespace ipu;
using namespace llvm;
using Header = object::UnixArMemHdrType;

static Error damaged(uint64_t Offset) {
  return makeError("the archive is truncated or damaged at byte {0}", Offset);
}

Error ArchiveChecker::checkSoFar(StringRef Bytes) {
  bool IsThin = Bytes.starts_with(object::ThinArchiveMagic);
  while (Next + sizeof(Header) <= Bytes.size()) {
    Last = Next;
    const auto &Head = *reinterpret_cast<const Header *>(Bytes.data() + Last);
    StringRef Name = StringRef(Head.Name, sizeof(Head.Name)).rtrim(' ');
    uint64_t Size;
    if (StringRef(Head.Size, sizeof(Head.Size))
            .rtrim(' ')
            .getAsInteger(10, Size))
      return damaged(Last);
    if (Size > Program::MaxImageSize)
      return makeError("a member has {0} bytes, and can have at most {1}", Size,
                       Program::MaxImageSize);
    if (++Members > Program::MaxMembers)
      return makeError("the archive can have at most {0} members",
                       Program::MaxMembers);
    // A thin archive holds only its own tables, and BSD's names are in members.
    if (IsThin && !is_contained({"/", "//", "/SYM64/"}, Name))
      Size = 0;
    if (uint64_t Length; Name.consume_front("#1/") &&
                         (Name.getAsInteger(10, Length) || Length > Size))
      return damaged(Last);
    Next += sizeof(Header) + alignTo(Size, 2);
  }
  return Error::success();
}

Error ArchiveChecker::checkWhole(StringRef Bytes) {
  if (Error E = checkSoFar(Bytes))
    return E;
  return Next == Bytes.size() ? Error::success()
                              : damaged(Next < Bytes.size() ? Next : Last);
}
