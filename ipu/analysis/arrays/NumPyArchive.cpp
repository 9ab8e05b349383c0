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

Expected<ByteStream> ipu::openNumPyArchive(FILE *File, StringRef Name,
                                           uint64_t MaxSize) {
  Source Bytes(zip_source_filep_create(File, 0, -1, nullptr));
  if (!Bytes) {
    fclose(File);
    return damaged("it cannot be read");
  }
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

  // The member has to be closed before its archive.
  struct Reader {
    Archive Zip;
    Owner<zip_file_t, zip_fclose> Member;
    uint64_t Left;

    Expected<ByteStream::Bytes> operator()() {
      ByteStream::Bytes Piece(std::min(Left, ByteStream::PieceSize));
      zip_int64_t Count = zip_fread(Member.get(), Piece.data(), Piece.size());
      Left -= std::max<zip_int64_t>(Count, 0);
      // The checksum is compared only by a read at the end.
      uint8_t Spare;
      zip_int64_t Extra = Left ? 0 : zip_fread(Member.get(), &Spare, 1);
      if (Count < 0 || Extra < 0)
        return damaged(zip_file_strerror(Member.get()));
      if (Extra || !Count)
        return damaged("its array does not have the size that it says");
      Piece.resize(Count);
      return Piece;
    }
  };
  return ByteStream(Status.size,
                    Reader{std::move(*Zip), std::move(Member), Status.size});
}

namespace {
/// Both ends of the making of an archive, as libzip's sources.
struct Packer {
  uint64_t Total;
  ByteStream Member;
  raw_pwrite_stream &OS;
  uint64_t Position = 0;
  Error Failure = Error::success();

  zip_int64_t supply(void *Data, zip_uint64_t Size, zip_source_cmd_t Command);
  zip_int64_t store(void *Data, zip_uint64_t Size, zip_source_cmd_t Command);
};
} // namespace

template <auto Method>
static zip_int64_t call(void *Self, void *Data, zip_uint64_t Size,
                        zip_source_cmd_t Command) {
  if (Command != ZIP_SOURCE_ERROR)
    return (static_cast<Packer *>(Self)->*Method)(Data, Size, Command);
  zip_error_t Why;
  zip_error_init_with_code(&Why, ZIP_ER_CANCELLED);
  return zip_error_to_data(&Why, Data, Size);
}

zip_int64_t Packer::supply(void *Data, zip_uint64_t Size,
                           zip_source_cmd_t Command) {
  switch (Command) {
  case ZIP_SOURCE_SUPPORTS:
    return ZIP_SOURCE_SUPPORTS_READABLE;
  case ZIP_SOURCE_STAT:
    static_cast<zip_stat_t *>(Data)->size = Total;
    static_cast<zip_stat_t *>(Data)->valid |= ZIP_STAT_SIZE;
    return sizeof(zip_stat_t);
  case ZIP_SOURCE_READ: {
    Expected<ByteStream::Bytes> Piece = Member.read(Size);
    if (!Piece) {
      Failure = joinErrors(std::move(Failure), Piece.takeError());
      return -1;
    }
    copy(*Piece, static_cast<uint8_t *>(Data));
    return Piece->size();
  }
  default:
    return 0;
  }
}

zip_int64_t Packer::store(void *Data, zip_uint64_t Size,
                          zip_source_cmd_t Command) {
  switch (Command) {
  case ZIP_SOURCE_SUPPORTS:
    return ZIP_SOURCE_SUPPORTS_WRITABLE;
  case ZIP_SOURCE_TELL_WRITE:
    return Position;
  case ZIP_SOURCE_SEEK_WRITE:
    Position = zip_source_seek_compute_offset(Position, OS.tell(), Data, Size,
                                              nullptr);
    return 0;
  case ZIP_SOURCE_WRITE:
    // It goes back only to put the checksum in a header.
    if (Position == OS.tell())
      OS.write(static_cast<char *>(Data), Size);
    else
      OS.pwrite(static_cast<char *>(Data), Size, Position);
    Position += Size;
    return Size;
  default:
    return 0;
  }
}

Error ipu::writeNumPyArchive(ByteStream Member, StringRef Name,
                             raw_pwrite_stream &OS) {
  Packer Ends{Member.size(), std::move(Member), OS};
  Source Bytes(
      zip_source_function_create(call<&Packer::store>, &Ends, nullptr));
  Expected<Archive> Zip = openArchive(Bytes, ZIP_TRUNCATE);
  if (!Zip)
    return joinErrors(Zip.takeError(), std::move(Ends.Failure));
  // As in NumPy, the date is the format's first, so that runs give equal files.
  constexpr zip_uint16_t FirstDate = 1 << 5 | 1;
  zip_t *Z = Zip->get();
  bool Failed =
      zip_file_add(Z, (Name + ".npy").str().c_str(),
                   zip_source_function(Z, call<&Packer::supply>, &Ends),
                   0) < 0 ||
      zip_set_file_compression(Z, 0, ZIP_CM_STORE, 0) ||
      zip_file_set_dostime(Z, 0, 0, FirstDate, 0) || zip_close(Z);
  if (Ends.Failure)
    return std::move(Ends.Failure);
  if (Failed)
    return makeError("cannot make a .npz file: {0}", zip_strerror(Z));
  // Closing has freed it.
  (void)Zip->release();
  return Error::success();
}
