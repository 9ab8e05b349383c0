//===-- Launcher.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/pod/Launcher.h"
#include "ipu/access/pod/WatchedRanks.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"
#include <climits>
#include <csignal>
#include <dlfcn.h>
#include <unistd.h>

using namespace ipu;
using namespace llvm;

/// Where Open MPI, MPICH and Slurm put the number of ranks. The first two may
/// run inside a step of the third.
static constexpr const char *CountVariables[] = {
    "OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};

/// Hosts may be slow to start, since they all read one file system.
static constexpr unsigned StartSeconds = 60;

static std::atomic<int> StopSignal, LossStatus;

void ipu::noteStopSignal(int Signal) { StopSignal = Signal; }

static unsigned countLaunchedRanks() {
  for (const char *Name : CountVariables)
    if (unsigned Count; !StringRef(getenv(Name)).getAsInteger(10, Count))
      return Count;
  return 1;
}

/// MPI waits for every rank as it starts and ends, when no heartbeat is sent.
static void giveUpWaiting(int) {
  constexpr StringLiteral Message =
      "error: a rank has not answered, so the job ends\n";
  [[maybe_unused]] ssize_t Written =
      write(STDERR_FILENO, Message.data(), Message.size());
  _exit(LossStatus);
}

static Expected<std::unique_ptr<Messenger>> startMPI(unsigned Count) {
  // Without this, Open MPI would abort with advice to rebuild it.
  if (!getenv("PMIX_RANK"))
    return makeError("this launcher's {0} ranks cannot reach each other: use "
                     "Open MPI's mpirun, or srun --mpi=pmix",
                     Count);
  // MPI's own modules need its symbols.
  void *Module = dlopen("ipu-openmpi.so", RTLD_NOW | RTLD_GLOBAL);
  void *Factory = Module ? dlsym(Module, "IPUCreateMessenger") : nullptr;
  if (!Factory)
    return makeError("a job of {0} ranks needs Open MPI: {1}", Count,
                     dlerror());
  std::signal(SIGALRM, giveUpWaiting);
  alarm(StartSeconds);
  std::unique_ptr<Messenger> Link(
      reinterpret_cast<decltype(&IPUCreateMessenger)>(Factory)());
  alarm(0);
  if (!Link)
    return makeError("this Open MPI was built without support for threads");
  if (Link->getCount() != Count)
    return makeError("the launcher has started {0} ranks, but Open MPI finds "
                     "{1}: use its own mpirun, or srun --mpi=pmix",
                     Count, Link->getCount());
  // The programs that this one starts are not ranks.
  for (const char *Name : CountVariables)
    unsetenv(Name);
  return Link;
}

/// Rank 0 decides what a signal means, for whichever rank it was meant.
static void deferStopSignals() {
  sigset_t Signals;
  sigemptyset(&Signals);
  for (int Signal : {SIGHUP, SIGINT, SIGTERM}) {
    if (std::signal(Signal, noteStopSignal) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
    sigaddset(&Signals, Signal);
  }
  pthread_sigmask(SIG_UNBLOCK, &Signals, nullptr);
}

static std::string getHostName() {
  char Name[HOST_NAME_MAX + 1] = {};
  gethostname(Name, HOST_NAME_MAX);
  return printable(Name);
}

/// A rank may be bound to a few cores, or else share all with its neighbours.
static unsigned countThreads(unsigned RanksOnHost) {
  return std::clamp<unsigned>(sysconf(_SC_NPROCESSORS_ONLN) / RanksOnHost, 1,
                              hardware_concurrency().compute_thread_count());
}

/// mpirun and the daemon of a host that is cut off wait for each other until
/// TCP gives up, a quarter of an hour later. Signals in a row make them exit.
static void endOwnLauncher(bool HasLostFirstRank) {
  const pid_t Parent = getppid();
  auto File = MemoryBuffer::getFileAsStream("/proc/" + Twine(Parent) + "/comm");
  const StringRef Name =
      File ? (*File)->getBuffer().trim().split('.').first : "";
  if (!is_contained({"mpirun", "mpiexec", "orterun", "prterun"}, Name) &&
      !(HasLostFirstRank && is_contained({"orted", "prted"}, Name)))
    return;
  // It has yet to pass the message on.
  std::this_thread::sleep_for(std::chrono::seconds(1));
  for (unsigned Tries = 3; Tries && getppid() == Parent; --Tries) {
    kill(Parent, SIGTERM);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

Expected<std::unique_ptr<Pod>> ipu::joinPod(const char *Program,
                                            int FailureStatus) {
  const unsigned Count = countLaunchedRanks();
  if (Count <= 1)
    return nullptr;
  LossStatus = FailureStatus;
  Expected<std::unique_ptr<Messenger>> Link = startMPI(Count);
  if (!Link)
    return Link.takeError();
  const unsigned Index = (*Link)->getIndex();
  if (Index)
    deferStopSignals();

  using Names = std::vector<std::string>;
  auto Hosts = std::make_shared<std::shared_ptr<const Names>>();
  auto HandleLoss = [=](unsigned Lost, bool IsFirst) {
    std::shared_ptr<const Names> Known = std::atomic_load(Hosts.get());
    if (IsFirst)
      WithColor::error(errs(), Program)
          << "rank " << Lost << (Known ? " on " + (*Known)[Lost] : "")
          << " has died or is cut off, so the job ends\n";
    // This removes the files that are half written.
    sys::RunInterruptHandlers();
    if (Known && (*Known)[Lost] != (*Known)[Index])
      endOwnLauncher(/*HasLostFirstRank=*/Lost == 0);
    _exit(FailureStatus);
  };
  auto Team =
      std::make_unique<WatchedRanks>(std::move(*Link), StopSignal, HandleLoss);
  auto Known = std::make_shared<const Names>(Team->gather(getHostName()));
  std::atomic_store(Hosts.get(), Known);

  const Names Releases = Team->gather(std::string(COLOSSUS_VERSION));
  for (auto [Rank, Release] : enumerate(Releases))
    if (Release != Releases.front() && Index == 0)
      return makeError("rank {0} on {1} is of release {2}, and rank 0 of {3}",
                       Rank, (*Known)[Rank], printable(Release),
                       Releases.front());
  if (all_equal(Releases))
    if (std::unique_ptr<Pod> Formed = Pod::form(
            std::move(Team), countThreads(count(*Known, (*Known)[Index]))))
      return Formed;
  Team.reset();
  std::exit(0);
}
