//===-- Memory.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/core/Memory.h"
#include "ipu/sim/guard/GuardMap.h"
#include "ipu/sim/guard/Guards.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;
using support::endian::read32le;

static unsigned pageOf(uint32_t Address) {
  return (Address - LowestAddress) / PageSize;
}

static unsigned codePageOf(uint32_t Address) {
  return (Address - LowestAddress) / CodePageSize;
}

static uint32_t readWord(const SharedImage &P, uint32_t Address) {
  return read32le(&P.getPage(pageOf(Address))[Address % PageSize]);
}

SharedImage::SharedImage(const Architecture &Arch,
                         std::shared_ptr<const Image> Image)
    : Arch(Arch), Source(std::move(Image)) {
  if (!Source)
    return;
  Guards = std::make_unique<GuardMap>(*Source);
  for (const Image::Segment &S : Source->getSegments())
    for (uint32_t Address = alignDown(S.Address, PageSize);
         Address < S.Address + S.Bytes.size(); Address += PageSize) {
      std::unique_ptr<Page> &P = Pages[pageOf(Address)];
      P = std::make_unique<Page>();
      Source->read(Address, *P);
    }
}

SharedImage::~SharedImage() = default;

const Page &SharedImage::getPage(unsigned Index) const {
  static constexpr Page Zeros{};
  return Pages[Index] ? *Pages[Index] : Zeros;
}

uint32_t SharedImage::getCodeEnd(unsigned Index) const {
  const uint32_t PageEnd = LowestAddress + (Index + 1) * PageSize;
  uint32_t End = 0;
  // The last word may start a bundle.
  if (Source)
    for (Image::Range R : Source->getCodeRanges())
      if (R.Begin < PageEnd)
        End = std::max<uint32_t>(End, alignTo(R.End, 4) + 4);
  return End;
}

const CodePage &SharedImage::getCode(unsigned Index) const {
  std::lock_guard Lock(CodeMutex);
  if (Code[Index])
    return *Code[Index];

  CodePage &Ops = *(Code[Index] = std::make_unique<CodePage>());
  uint32_t Begin = LowestAddress + Index * CodePageSize;
  uint32_t End = Begin + CodePageSize;
  for (auto [N, I] : enumerate(Ops)) {
    uint32_t PC = Begin + 4 * N;
    I = PC < End ? Op::undecoded(PC) : Op::continuation(PC);
  }
  // Data stays undecoded, so that writing it leaves the page shared.
  if (Source)
    for (Image::Range R : Source->getCodeRanges())
      for (uint32_t PC = std::max<uint32_t>(Begin, alignTo(R.Begin, 4));
           PC < std::min(End, R.End); PC += 4)
        decodeIssue(Arch, readWord(*this, PC), readWord(*this, PC + 4),
                    &Ops[(PC - Begin) / 4]);
  if (Guards)
    placeGuards(*Guards, MutableArrayRef(Ops.data(), CodePageSize / 4));
  return Ops;
}

Memory::Memory(std::shared_ptr<const SharedImage> P) : Shared(std::move(P)) {
  watch({}, {});
}

// Code is mapped again when it is next run.
Memory::Memory(const Memory &Other)
    : Readable(Other.Readable), Shared(Other.Shared),
      WatchedReads(Other.WatchedReads), WatchedWrites(Other.WatchedWrites),
      CodeVersion(Other.CodeVersion + 1), Owned(Other.Owned) {
  revokeWrites();
}

size_t Memory::getBytesNotIn(const Memory &Other) const {
  size_t Bytes = 0;
  for (auto [Mine, Theirs] : zip(Owned, Other.Owned))
    Bytes += Mine && Mine != Theirs ? PageSize : 0;
  return Bytes;
}

const uint8_t *Memory::getBytes(uint32_t Address) const {
  unsigned Index = pageOf(Address);
  const Page &P = Owned[Index] ? *Owned[Index] : Shared->getPage(Index);
  return &P[Address % PageSize];
}

uint32_t Memory::readWord(uint32_t Address) const {
  return read32le(getBytes(Address));
}

void Memory::writeWord(uint32_t Address, uint32_t Word) {
  uint8_t Bytes[4];
  support::endian::write32le(Bytes, Word);
  write(Address, Bytes);
}

void Memory::read(uint32_t Address, MutableArrayRef<uint8_t> Bytes) const {
  while (!Bytes.empty()) {
    size_t Size = std::min<size_t>(Bytes.size(), PageSize - Address % PageSize);
    std::copy_n(getBytes(Address), Size, Bytes.begin());
    Address += Size;
    Bytes = Bytes.drop_front(Size);
  }
}

uint8_t *Memory::ownPage(unsigned Index) {
  CopiedPages += Owned[Index].use_count() > 1;
  if (Owned[Index].use_count() != 1)
    Owned[Index].reset(
        new (allocatePage())
            Page(Owned[Index] ? *Owned[Index] : Shared->getPage(Index)),
        freePage);
  uint8_t *Bytes = Owned[Index]->data();
  const uint32_t Begin = LowestAddress + Index * PageSize;
  Writable[Begin / PageSize] = reinterpret_cast<uintptr_t>(Bytes) - Begin;
  if (!WatchedReads[Index])
    Readable[Begin / PageSize] = Writable[Begin / PageSize];
  if (!WatchedWrites[Index] && !HasStrayCode[Index])
    FirstWritable[Begin / PageSize] =
        HasCode[Index] ? Shared->getCodeEnd(Index) : Begin;
  return Bytes;
}

void Memory::write(uint32_t Address, ArrayRef<uint8_t> Bytes) {
  while (!Bytes.empty()) {
    size_t Size = std::min<size_t>(Bytes.size(), PageSize - Address % PageSize);
    unsigned Index = pageOf(Address);
    std::copy_n(Bytes.begin(), Size, ownPage(Index) + Address % PageSize);
    if (HasCode[Index])
      for (uint32_t Word = Address & ~3; Word < Address + Size; Word += 4)
        invalidateWord(Word);
    Address += Size;
    Bytes = Bytes.drop_front(Size);
  }
}

Memory::PageSet Memory::getPages(uint32_t Address, uint32_t Size) {
  PageSet Pages;
  for (unsigned I = 0; I != NumPages; ++I) {
    uint32_t Begin = LowestAddress + I * PageSize;
    Pages[I] = Address < Begin + PageSize && Begin < uint64_t(Address) + Size;
  }
  return Pages;
}

void Memory::watch(const PageSet &Reads, const PageSet &Writes) {
  WatchedReads = Reads;
  WatchedWrites = Writes;
  const Architecture &Arch = Shared->getArchitecture();
  for (uint32_t At = Arch.MemoryBase; At != Arch.MemoryEnd; At += PageSize)
    Readable[At / PageSize] =
        Reads[pageOf(At)] ? 0 : reinterpret_cast<uintptr_t>(getBytes(At)) - At;
  revokeWrites();
}

bool Memory::isDecoded(uint32_t Address) const {
  const Op *I = findCode(Address);
  return I && I->Kind != Op::Undecoded;
}

bool Memory::readsNextWord(uint32_t Address) const {
  return isDecoded(Address) && startsBundle(findCode(Address)->Word);
}

bool Memory::holdsCode(uint32_t Address, uint32_t Size) const {
  return isDecoded(Address) || isDecoded(Address + Size - 4) ||
         readsNextWord(Address - 4);
}

Op *Memory::ownCode(uint32_t Address) {
  ++CodeVersion;
  unsigned Index = codePageOf(Address);
  if (!IsCodeOwned[Index]) {
    OwnedCode.push_back(std::make_unique<CodePage>(Shared->getCode(Index)));
    Code[Index] = OwnedCode.back()->data();
    IsCodeOwned[Index] = true;
  }
  return const_cast<Op *>(findCode(Address));
}

void Memory::forgetCode(uint32_t Address) {
  if (!Shared->getArchitecture().isExecutable(Address))
    return;
  mapCode(codePageOf(Address));
  if (!isDecoded(Address))
    return;
  // The operands stay, since they may be those of a bundle's second half.
  Op *I = ownCode(Address);
  I->Run = Op::undecoded(Address).Run;
  I->Kind = Op::Undecoded;
}

void Memory::invalidateWord(uint32_t Address) {
  if (isDecoded(Address))
    forgetCode(Address);
  if (readsNextWord(Address - 4))
    forgetCode(Address - 4);
}

void Memory::mapCode(unsigned Index) {
  if (Code[Index])
    return;
  Code[Index] = Shared->getCode(Index).data();
  // A bundle may end in the first word of the next page.
  uint32_t First = LowestAddress + Index * CodePageSize;
  uint32_t Last = First + CodePageSize;
  for (uint32_t Address : {First, Last}) {
    HasCode[pageOf(Address)] = true;
    FirstWritable[Address / PageSize] = UINT32_MAX;
  }
  if (Owned[pageOf(First)] || Owned[pageOf(Last)])
    for (uint32_t Address = First; Address <= Last; Address += 4)
      if (readWord(Address) != ::readWord(*Shared, Address))
        invalidateWord(Address);
}

const Op *Memory::peek(uint32_t Address) {
  mapCode(codePageOf(Address));
  return findCode(Address);
}

const Op *Memory::fetch(uint32_t Address) {
  if (const Op *I = peek(Address); I->Kind != Op::Undecoded)
    return I;
  for (uint32_t Word : {Address, Address + 4}) {
    if (Word < Shared->getCodeEnd(pageOf(Word)))
      continue;
    HasStrayCode[pageOf(Word)] = true;
    FirstWritable[Word / PageSize] = UINT32_MAX;
  }
  Op *I = ownCode(Address);
  uint32_t Word = readWord(Address), Next = readWord(Address + 4);
  decodeIssue(Shared->getArchitecture(), Word, Next, I);
  // The image's own instruction, as after a trap is lifted, keeps its guard.
  const Op &Built =
      Shared->getCode(codePageOf(Address))[Address % CodePageSize / 4];
  if (Built.Kind != Op::Undecoded && Built.Word == Word &&
      (!startsBundle(Word) || Next == ::readWord(*Shared, Address + 4)))
    I->Run = Built.Run;
  return I;
}
