//===-- Token.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/Token.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/RandomNumberGenerator.h"
#include "llvm/Support/SHA256.h"

using namespace ipu;
using namespace llvm;
namespace fs = llvm::sys::fs;

/// gRPC allows 8 KiB of metadata.
static constexpr size_t LongestToken = 1024;

static Expected<std::string> findPath() {
  if (std::optional<std::string> Path = sys::Process::GetEnv("IPU_TOKEN_FILE");
      Path && !Path->empty())
    return *Path;
  SmallString<128> Path(sys::Process::GetEnv("XDG_CONFIG_HOME").value_or(""));
  if (Path.empty()) {
    if (!sys::path::home_directory(Path))
      return makeError("there is no home folder to hold the token: set "
                       "IPU_TOKEN_FILE");
    sys::path::append(Path, ".config");
  }
  sys::path::append(Path, "colossus-lldb", "token");
  return Path.str().str();
}

Expected<Token> Token::read() {
  Expected<std::string> Path = findPath();
  if (!Path)
    return Path.takeError();
  Expected<std::unique_ptr<MemoryBuffer>> File =
      readFile(*Path, LargestCredential);
  if (!File)
    return makeError("cannot read the token in {0}: {1}; copy the server's "
                     "token there, or name its file in IPU_TOKEN_FILE",
                     *Path, getCause(File.takeError()));
  StringRef Secret = (*File)->getBuffer();
  Secret.consume_front("\xef\xbb\xbf");
  Secret = Secret.trim();
  if (Secret.empty() || Secret.size() > LongestToken)
    return makeError("the token in {0} must be from 1 to {1} bytes long", *Path,
                     LongestToken);
  return Token{*Path, Secret.str()};
}

static Error create(StringRef Path) {
  std::array<uint8_t, 32> Random;
  if (std::error_code EC = getRandomBytes(Random.data(), Random.size()))
    return errorCodeToError(EC);
  if (StringRef Folder = sys::path::parent_path(Path); !Folder.empty())
    if (std::error_code EC = fs::create_directories(
            Folder, /*IgnoreExisting=*/true, fs::owner_all))
      return errorCodeToError(EC);

  Expected<fs::TempFile> Draft =
      fs::TempFile::create(Path + ".%%%%%%", fs::owner_read | fs::owner_write);
  if (!Draft)
    return Draft.takeError();
  raw_fd_ostream OS(Draft->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << toHex(Random, /*LowerCase=*/true) << "\n";
  // Of two servers that start together, the first to link its draft wins.
  std::error_code EC =
      OS.has_error() ? OS.error() : fs::create_hard_link(Draft->TmpName, Path);
  OS.clear_error();
  if (EC == std::errc::file_exists)
    EC.clear();
  return joinErrors(errorCodeToError(EC), Draft->discard());
}

Expected<Token> Token::readOrCreate() {
  Expected<std::string> Path = findPath();
  if (!Path)
    return Path.takeError();
  if (!fs::exists(*Path))
    if (Error E = create(*Path))
      return makeError("cannot create the token file {0}: {1}", *Path,
                       toString(std::move(E)));
  return read();
}

bool Token::matches(StringRef Offered) const {
  return SHA256::hash(arrayRefFromStringRef(Offered)) ==
         SHA256::hash(arrayRefFromStringRef(Secret));
}
