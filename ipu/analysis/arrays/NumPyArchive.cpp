//===-- NumPyArchive.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/arrays/NumPyArchive.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include <zip.h>

using namespace ipu;
using namespace llvm;

template <typename T, auto Free> struct Freer {
  void operator()(T *Object) const { Free(Object); }
};
template <typename T, auto Free>
using Owner = std::unique_ptr<T, Freer<T, Free>>;
using Archive = Owner<zip_t, zip_discard>;
using Source = Owner<zip_source_t, zip_source_free>;

static constexpr size_t ChunkSize = 1 << 16;
static constexpr size_t MostNamesShown = 16;

static Error damaged(StringRef Why) {
  return makeError("not a .npz file, or a damaged one: {0}", Why);
}

/// The archive shares \p Bytes with the caller.
static Expected<Archive> openArchive(const Source &Bytes, int Flags) {
  zip_error_t Why;
  zip_error_init(&Why);
  Owner<zip_error_t, zip_error_fini> Cleanup(&Why);
  Archive Zip(zip_open_from_source(Bytes.get(), Flags, &Why));
  if (!Zip)
    return damaged(zip_error_strerror(&Why));
  zip_source_keep(Bytes.get());
  return Zip;
}

static Expected<zip_uint64_t> findMember(zip_t *Zip, StringRef Name) {
  zip_int64_t Found = zip_name_locate(Zip, (Name + ".npy").str().c_str(), 0);
  if (Found >= 0)
    return Found;
  zip_uint64_t Count = zip_get_num_entries(Zip, 0);
  if (Count == 1)
    return 0;
  std::vector<std::string> Names;
  for (size_t I = 0; I != std::min<size_t>(Count, MostNamesShown); ++I) {
    StringRef Member = zip_get_name(Zip, I, 0);
    Member.consume_back(".npy");
    Names.push_back(printable(Member));
  }
  if (Count > Names.size())
    Names.emplace_back("...");
  return makeError("has no array named '{0}': it has {1}", Name,
                   Count ? join(Names, ", ") : "none");
}

Expected<NumPyArray> ipu::parseNumPyArchive(StringRef File, StringRef Name,
                                            uint64_t MaxSize) {
  Source Bytes(zip_source_buffer_create(File.data(), File.size(), 0, nullptr));
  Expected<Archive> Zip = openArchive(Bytes, ZIP_RDONLY);
  if (!Zip)
    return Zip.takeError();
  Expected<zip_uint64_t> Index = findMember(Zip->get(), Name);
  if (!Index)
    return Index.takeError();
  zip_stat_t Status;
  Owner<zip_file_t, zip_fclose> Member(zip_fopen_index(Zip->get(), *Index, 0));
  if (!Member || zip_stat_index(Zip->get(), *Index, 0, &Status))
    return damaged(zip_strerror(Zip->get()));
  if (Status.size > MaxSize)
    return makeError("its array unpacks to {0} bytes, and can have at most {1}",
                     Status.size, MaxSize);

  // The checksum is compared only by a read at the end.
  std::string Unpacked, Chunk(ChunkSize, 0);
  while (zip_int64_t Count = zip_fread(Member.get(), Chunk.data(), ChunkSize)) {
    if (Count < 0)
      return damaged(zip_file_strerror(Member.get()));
    Unpacked.append(Chunk, 0, Count);
    if (Unpacked.size() > Status.size)
      return damaged("its array is larger than it says");
  }
  return NumPyArray::parse(Unpacked);
}

Error ipu::writeNumPyArchive(const NumPyArray &Array, StringRef Name,
                             raw_ostream &OS) {
  std::string File;
  raw_string_ostream FileStream(File);
  Array.write(FileStream);

  Source Bytes(zip_source_buffer_create(nullptr, 0, 0, nullptr));
  Expected<Archive> Zip = openArchive(Bytes, ZIP_TRUNCATE);
  if (!Zip)
    return Zip.takeError();
  // As in NumPy, the date is the format's first, so that runs give equal files.
  constexpr zip_uint16_t FirstDate = 1 << 5 | 1;
  zip_t *Z = Zip->get();
  if (zip_file_add(Z, (Name + ".npy").str().c_str(),
                   zip_source_buffer(Z, File.data(), File.size(), 0), 0) < 0 ||
      zip_set_file_compression(Z, 0, ZIP_CM_STORE, 0) ||
      zip_file_set_dostime(Z, 0, 0, FirstDate, 0) || zip_close(Z))
    return makeError("cannot make a .npz file: {0}", zip_strerror(Z));
  // Closing has freed it.
  (void)Zip->release();

  std::string Chunk(ChunkSize, 0);
  zip_source_open(Bytes.get());
  while (zip_int64_t Count =
             zip_source_read(Bytes.get(), Chunk.data(), ChunkSize)) {
    if (Count < 0)
      return makeError("cannot make a .npz file: {0}",
                       zip_error_strerror(zip_source_error(Bytes.get())));
    OS.write(Chunk.data(), Count);
  }
  return Error::success();
}
