//===-- Files.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/support/Files.h"
#include "ipu/support/Cleaner.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace ipu;
using namespace llvm;
namespace fs = sys::fs;

static Error checkRegular(const fs::file_status &Status) {
  if (fs::is_directory(Status))
    return makeError("is a directory, not a file");
  if (!fs::is_regular_file(Status))
    return makeError("not a regular file");
  return Error::success();
}

static Expected<uint64_t> getSize(StringRef Path, uint64_t MaxSize) {
  fs::file_status Status;
  if (std::error_code Code = fs::status(Path, Status))
    return createFileError(Path, Code);
  if (Error E = checkRegular(Status))
    return createFileError(Path, std::move(E));
  if (Status.getSize() > MaxSize)
    return createFileError(Path,
                           makeError("has {0} bytes, and can have at most {1}",
                                     Status.getSize(), MaxSize));
  return Status.getSize();
}

Expected<InputFile> InputFile::open(StringRef Path, uint64_t MaxSize) {
  Expected<uint64_t> Size = getSize(Path, MaxSize);
  if (!Size)
    return Size.takeError();
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return createFileError(Path, File.takeError());
  return InputFile(*File, *Size);
}

InputFile::~InputFile() {
  if (Descriptor >= 0)
    fs::closeFile(Descriptor);
}

Expected<std::string> InputFile::read(size_t Size) {
  std::string Bytes(std::min<uint64_t>(Size, Left), 0);
  for (size_t Done = 0; Done != Bytes.size();) {
    Expected<size_t> Count =
        fs::readNativeFile(Descriptor, {&Bytes[Done], Bytes.size() - Done});
    if (!Count)
      return Count.takeError();
    Done += *Count;
    if (*Count == 0)
      Bytes.resize(Done);
  }
  Left -= Bytes.size();
  return Bytes;
}

Expected<std::unique_ptr<MemoryBuffer>> ipu::readFile(StringRef Path,
                                                      uint64_t MaxSize) {
  if (Error E = getSize(Path, MaxSize).takeError())
    return E;
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = MemoryBuffer::getFile(
      Path, /*IsText=*/false,
      /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return std::move(*Buffer);
}

std::string ipu::getCause(Error E) {
  return toString(handleErrors(
      std::move(E), [](FileError &Named) { return Named.takeError(); }));
}

static bool isStream(StringRef Path) {
  return Path == "-" || Path == "/dev/null";
}

static Error cannotWrite(StringRef Path, Error Why) {
  return makeError("cannot write {0}: {1}", Path, toString(std::move(Why)));
}

/// A symbolic link is kept, and what it names is replaced.
static std::string followLinks(StringRef Path) {
  SmallString<128> Real;
  return (fs::real_path(Path, Real) ? Path : Real.str()).str();
}

static StringRef getFolder(StringRef Path) {
  return sys::path::has_parent_path(Path) ? sys::path::parent_path(Path) : ".";
}

Error ipu::checkCanReplace(StringRef Path) {
  if (isStream(Path))
    return Error::success();
  std::string Real = followLinks(Path);
  if (fs::file_status Status; !fs::status(Real, Status))
    if (Error E = checkRegular(Status))
      return cannotWrite(Path, std::move(E));
  // No output is of these kinds, so the name was a slip.
  if (file_magic Kind;
      !identify_magic(Real, Kind) &&
      (Kind == file_magic::elf_executable || Kind == file_magic::archive))
    return cannotWrite(Path, makeError("it holds a program"));
  StringRef Folder = getFolder(Real);
  if (!fs::is_directory(Folder))
    return cannotWrite(Path, makeError("its folder does not exist"));
  if (std::error_code Code = fs::access(Folder, fs::AccessMode::Write))
    return cannotWrite(Path, errorCodeToError(Code));
  return Error::success();
}

Error ipu::replaceFile(StringRef Path,
                       function_ref<Error(raw_ostream &)> Write) {
  return isStream(Path) ? writeToOutput(Path, Write)
                        : replaceRegularFile(Path, Write);
}

using Writer = function_ref<Error(raw_pwrite_stream &)>;

/// Fills the file that is to take the place of \p Path.
static Error fill(int Descriptor, StringRef Path, Writer Write) {
  // What was private stays so.
  if (ErrorOr<fs::perms> Old = fs::getPermissions(Path))
    fs::setPermissions(Descriptor, *Old);

  // A limit on the size of files is to fail the write, and not the process.
  // This must follow TempFile, which installs LLVM's handlers.
  std::signal(SIGXFSZ, SIG_IGN);
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/false);
  Error E = Write(OS);
  OS.flush();
  std::error_code Code = OS.error();
  OS.clear_error();
  if (!E && !Code && fsync(Descriptor))
    Code = errnoAsErrorCode();
  return E || !Code ? std::move(E) : cannotWrite(Path, errorCodeToError(Code));
}

static Error replaceByNamedFile(StringRef Path, StringRef Real, Writer Write) {
  Expected<fs::TempFile> Temp = fs::TempFile::create(Real + ".%%%%%%.tmp");
  if (!Temp)
    return cannotWrite(Path, Temp.takeError());
  Expected<std::unique_ptr<Cleaner>> IfKilled = Cleaner::start(Temp->TmpName);
  if (Error E = IfKilled ? fill(Temp->FD, Path, Write)
                         : cannotWrite(Path, IfKilled.takeError())) {
    consumeError(Temp->discard());
    return E;
  }
  if (Error Failure = Temp->keep(Real))
    return cannotWrite(Path, std::move(Failure));
  return Error::success();
}

Error ipu::replaceRegularFile(StringRef Path, Writer Write) {
  if (Error E = checkCanReplace(Path))
    return E;
  // A file with no name goes with the process, even when a launcher kills a
  // whole job. Network file systems have no such files.
  const std::string Real = followLinks(Path);
  const int Unnamed =
      open(getFolder(Real).str().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (Unnamed < 0)
    return replaceByNamedFile(Path, Real, Write);
  auto Close = make_scope_exit([&] { close(Unnamed); });
  if (Error E = fill(Unnamed, Path, Write))
    return E;

  const std::string Name =
      formatv("{0}.{1:x-}.tmp", Real, sys::Process::GetRandomNumber());
  if (linkat(AT_FDCWD, ("/proc/self/fd/" + Twine(Unnamed)).str().c_str(),
             AT_FDCWD, Name.c_str(), AT_SYMLINK_FOLLOW))
    return cannotWrite(Path, errorCodeToError(errnoAsErrorCode()));
  if (std::error_code Code = fs::rename(Name, Real)) {
    fs::remove(Name);
    return cannotWrite(Path, errorCodeToError(Code));
  }
  return Error::success();
}
