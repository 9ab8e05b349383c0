//===-- FileNames.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/support/FileNames.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;

static constexpr StringLiteral KnownExtensions =
    // Text.
    ".csv .tsv .txt .json .jsonl .yaml .yml .toml .xml .htm .html .md "
    // Arrays, tables and models.
    ".npy .npz .mat .mtx .h5 .hdf .hdf5 .nc .fits .zarr .pt .pth .ckpt .pkl "
    ".pickle .joblib .safetensors .gguf .onnx .pb .tfrecord .parquet .arrow "
    ".feather .msgpack .rds .db .sqlite .xls .xlsx .ods .vtk .pftrace "
    ".perfetto-trace "
    // Pictures and sound.
    ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .exr .pbm .pgm .ppm .svg .pdf "
    ".wav .flac .mp3 .mp4 "
    // Packed files.
    ".gz .tgz .bz2 .xz .lzma .zst .lz4 .zip .7z .tar";

std::string ipu::makeAbsolute(StringRef Path) {
  SmallString<128> Absolute(Path);
  sys::fs::make_absolute(Absolute);
  return Absolute.str().str();
}

bool ipu::hasExtension(StringRef Path, StringRef Extension) {
  return Path.ends_with_insensitive(Extension);
}

Error ipu::checkExtension(StringRef Path, ArrayRef<StringRef> Accepted,
                          StringRef Truth) {
  std::string Extension = sys::path::extension(Path).lower();
  if (is_contained(Accepted, Extension) ||
      !is_contained(split(KnownExtensions, ' '), Extension))
    return Error::success();
  return makeError("{0}: the extension {1} promises another format: {2}", Path,
                   Extension, Truth);
}

bool ipu::isSameFile(StringRef A, StringRef B) {
  if (A == "/dev/null" || B == "/dev/null")
    return false;
  if (A == B)
    return true;
  for (StringRef *Path : {&A, &B})
    if (*Path == "-")
      *Path = "/dev/stdout";
  auto GetFolder = [](StringRef Path) {
    return sys::path::has_parent_path(Path) ? sys::path::parent_path(Path)
                                            : ".";
  };
  auto AreOne = [](StringRef First, StringRef Second) {
    bool Equal = false;
    return !sys::fs::equivalent(First, Second, Equal) && Equal;
  };
  return AreOne(A, B) || (sys::path::filename(A) == sys::path::filename(B) &&
                          AreOne(GetFolder(A), GetFolder(B)));
}
