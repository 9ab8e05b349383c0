//===-- Debug.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Opens a job in LLDB, by the commands that a user would type. Whenever the
// program ends there, LLDB leaves a core file, from which the results are
// saved.

#include "Output.h"
#include "Run.h"
#include "ipu/access/Findings.h"
#include "ipu/access/core/Core.h"
#include "ipu/image/Program.h"
#include "ipu/support/Errors.h"
#include "ipu/support/FileNames.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include <sys/wait.h>
#include <thread>

using namespace ipu;
using namespace llvm;

namespace {
/// The commands that LLDB is to start with.
class Script {
public:
  void add(StringRef Command, ArrayRef<std::string> Arguments = {});
  void set(StringRef Setting, StringRef Value);

  Expected<pid_t> launchDebugger(bool Batch) const;

private:
  std::vector<std::string> Lines;
};
} // namespace

static constexpr std::chrono::milliseconds PollTime(20);

static std::string quote(StringRef Text, StringRef Special) {
  std::string Quoted = "\"";
  for (char C : Text) {
    if (Special.contains(C))
      Quoted += '\\';
    Quoted += C;
  }
  return Quoted + '"';
}

void Script::add(StringRef Command, ArrayRef<std::string> Arguments) {
  std::string &Line = Lines.emplace_back(Command);
  if (!Arguments.empty())
    Line += " --";
  for (StringRef Argument : Arguments)
    Line += " " + quote(Argument, "\"\\");
}

// A setting is raw text, but for expressions between backquotes.
void Script::set(StringRef Setting, StringRef Value) {
  add(("settings set -- " + Setting + " " + quote(Value, "`")).str());
}

Expected<pid_t> Script::launchDebugger(bool Batch) const {
  std::string Debugger = getToolchainPath("lldb");
  SmallVector<StringRef> Words = {Debugger, "--source-quietly"};
  if (Batch)
    Words.push_back("--batch");
  for (StringRef Line : Lines) {
    if (Line.contains('\n'))
      return makeError("--debug cannot pass a line break to the debugger: {0}",
                       printable(Line));
    Words.append({"--one-line", Line});
  }
  // The job's device is this machine's, as it is without --debug.
  unsetenv("IPU_SERVER");
  std::string Why;
  sys::ProcessInfo Child = sys::ExecuteNoWait(
      Debugger, Words, /*Env=*/std::nullopt, {}, /*MemoryLimit=*/0, &Why);
  if (Child.Pid == sys::ProcessInfo::InvalidPid)
    return makeError("cannot start the debugger: {0}", Why);
  return Child.Pid;
}

static std::string listChecks(unsigned Kinds) {
  std::vector<StringRef> Names;
  for (CheckKind Kind : CheckKinds)
    if (Kinds & getMask(Kind))
      Names.push_back(getName(Kind));
  return join(Names, ",");
}

static Script makeScript(const Job &Work, const RunOptions &Options,
                         std::string DeviceName, StringRef CorePath) {
  std::vector<std::string> Arguments = Work.getArguments();
  bool Batch = !Options.DebugCommands->empty();
  Script S;
  if (Batch)
    S.add("settings set auto-confirm true");
  if (!CorePath.empty())
    S.set("plugin.process.colossus.exit-core", CorePath);
  S.add("target create --no-dependents", makeAbsolute(Arguments.front()));
  S.set("target.arg0", Arguments.front());
  erase_if(DeviceName, isSpace);
  if (Options.IsHostProgram && !DeviceName.empty())
    S.add("platform select colossus");
  if (!DeviceName.empty())
    S.add("platform connect " + DeviceName);
  if (Options.Checks)
    S.add("ipu check enable " + listChecks(Options.Checks));
  S.add("process launch --stop-at-entry", ArrayRef(Arguments).drop_front());
  for (const Job::Command &Command : Work.getPreparingCommands())
    S.add(Command.Name, Command.Arguments);
  if (Batch)
    S.add("command source --silent-run false --stop-on-continue false",
          makeAbsolute(*Options.DebugCommands));
  return S;
}

/// Finds what is wrong with a job as a run would, and returns its device.
static Expected<std::string> tryJob(const Job &Work, const RunOptions &Options,
                                    const Cancellation &Cancel) {
  // It says for itself what it needs.
  if (Options.IsHostProgram)
    return Options.Device ? Options.Device->Name : "";
  Expected<LoadedJob> Loaded = LoadedJob::create(Work, Options, Cancel);
  if (!Loaded)
    return Loaded.takeError();
  if (Error E = Loaded->prepare(Work, Cancel).takeError())
    return E;
  return Loaded->Dev->spec().Name;
}

static Error saveFromCore(const Job &Work, StringRef CorePath) {
  // The program may have been rebuilt during the session.
  std::string Path = Work.getArguments().front();
  Expected<std::shared_ptr<const Program>> P = Program::open(Path);
  if (!P)
    return P.takeError();
  Expected<OpenedCore> Core = openCore(CorePath);
  if (!Core)
    return Core.takeError();
  if (!(adoptWhereRun(*Core->Dev, **P) == Core->Notes.Attached))
    return makeError("nothing is saved for --out, since what ran is not {0}",
                     Path);
  return Work.save(*Core->Dev, Core->Notes.Attached,
                   [](unsigned) -> Error { return Error::success(); });
}

/// Saves the results of each run that ends meanwhile. Returns the exit code.
static int waitForDebugger(pid_t Child, const Job &Work,
                           const std::string &CorePath) {
  bool WantsResults = !CorePath.empty(), HasEnded = false, HasFailed = false;
  int Status = 0;
  for (bool IsRunning = true; IsRunning;) {
    IsRunning = sys::RetryAfterSignal(-1, waitpid, Child, &Status,
                                      WantsResults ? WNOHANG : 0) == 0;
    // The new name keeps it apart from the core of the next run.
    std::string Taken = CorePath + ".taken";
    if (WantsResults && !sys::fs::rename(CorePath, Taken)) {
      Error E = saveFromCore(Work, Taken);
      HasEnded = true;
      if ((HasFailed = bool(E)))
        report(std::move(E));
    } else if (IsRunning) {
      std::this_thread::sleep_for(PollTime);
    }
  }
  forwardStopSignals(0);
  if (WantsResults && !HasEnded)
    WithColor::warning(errs(), "ipu-run")
        << "nothing is saved for --out, since the program never ran to its "
           "end\n";
  if (HasFailed)
    return CouldNotStart;
  return WIFSIGNALED(Status) ? 128 + WTERMSIG(Status) : WEXITSTATUS(Status);
}

Expected<int> ipu::debugJob(const Job &Work, const RunOptions &Options) {
  Cancellation Cancel(/*TimeoutSeconds=*/std::nullopt);
  Expected<std::string> DeviceName = tryJob(Work, Options, Cancel);
  if (!DeviceName)
    return DeviceName.takeError();
  if (Cancel.isRequested())
    return Cancel.reportEnd({ChipRun::Result::Cancelled, {}, {}});

  SmallString<128> Folder;
  std::string CorePath;
  auto RemoveFolder = make_scope_exit([&] {
    if (!CorePath.empty())
      sys::fs::remove_directories(Folder);
  });
  if (!Options.Outputs.empty()) {
    if (std::error_code EC = sys::fs::createUniqueDirectory("ipu-run", Folder))
      return makeError("cannot make a temporary folder: {0}", EC.message());
    CorePath = makeAbsolute(Folder) + "/exit.core";
  }

  Expected<pid_t> Child = makeScript(Work, Options, *DeviceName, CorePath)
                              .launchDebugger(!Options.DebugCommands->empty());
  if (!Child)
    return Child.takeError();
  forwardStopSignals(*Child);
  return waitForDebugger(*Child, Work, CorePath);
}
