//===-- Wire.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/Wire.h"
#include "ipu/access/Findings.h"
#include "ipu/image/Image.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"

using namespace ipu;
using namespace llvm;

bool WireReader::check(bool IsGood, const char *What) {
  if (!IsGood && !Bad)
    Bad = What;
  return IsGood;
}

Error WireReader::takeError() {
  if (!Bad)
    return Error::success();
  return makeError("a message holds a bad {0}", std::exchange(Bad, nullptr));
}

TileSet WireReader::tiles(StringRef Text) {
  if (Text.empty())
    return {};
  std::optional<TileSet> Tiles =
      expectedToStdOptional(TileSet::parse(Text, TileCount));
  return check(Tiles.has_value(), "set of tiles") ? *Tiles : TileSet();
}

wire::Spec ipu::toWire(const DeviceSpec &Spec) {
  wire::Spec M;
  M.set_name(Spec.Name);
  M.set_kind(toWire(Spec.Kind));
  M.set_is_model(Spec.IsModel);
  M.set_architecture(Spec.Arch->Name.str());
  M.set_ipus(Spec.IPUs);
  M.set_tiles_per_ipu(Spec.TilesPerIPU);
  return M;
}

DeviceSpec WireReader::read(const wire::Spec &M) {
  DeviceSpec Spec;
  Spec.Name = M.name();
  Spec.Kind = read(M.kind());
  check(Spec.Kind != DeviceKind::Cpu, "kind of device");
  Spec.IsModel = M.is_model();
  Spec.Arch = Architecture::fromName(M.architecture());
  Spec.IPUs = M.ipus();
  Spec.TilesPerIPU = M.tiles_per_ipu();
  if (check(Spec.Arch, "architecture"))
    check(Spec.IPUs <= MaxIPUs && Spec.TilesPerIPU <= Spec.Arch->TilesPerIPU &&
              Spec.tileCount(),
          "size of device");
  return Spec;
}

wire::Program ipu::toWire(const Image &Program) {
  wire::Program M;
  M.set_name(Program.getFile().getBufferIdentifier().str());
  M.set_elf(Program.getFile().getBuffer().str());
  return M;
}

Expected<std::shared_ptr<const Image>> ipu::readImage(const wire::Program &M) {
  return Image::create(MemoryBuffer::getMemBufferCopy(M.elf(), M.name()));
}

wire::Call::Plan ipu::toWire(const RunPlan &Plan) {
  wire::Call::Plan M;
  M.set_run(Plan.Run);
  M.set_step(Plan.Step);
  M.set_spare(Plan.Spare);
  M.set_whole_loops(Plan.WholeLoops);
  M.set_is_call(Plan.IsCall);
  M.set_stop_if_stalled(Plan.StopIfStalled);
  M.set_stop_at_system_calls(Plan.StopAtSystemCalls);
  return M;
}

RunPlan WireReader::read(const wire::Call::Plan &M) {
  check((M.run() | M.step() | M.spare() | M.whole_loops()) <= AllContexts,
        "set of contexts");
  return {M.run(),
          M.step(),
          M.spare(),
          M.stop_if_stalled(),
          M.stop_at_system_calls(),
          M.whole_loops(),
          M.is_call()};
}

std::vector<RegisterId> WireReader::read(const wire::Call::Registers &M) {
  auto File = read(M.file());
  std::vector<RegisterId> Registers;
  if (!check(M.indices_size() <= RegisterIndices, "list of registers"))
    return Registers;
  for (uint32_t Index : M.indices())
    if (check(isUInt<16>(Index), "register"))
      Registers.push_back({File, uint16_t(Index)});
  check(!Registers.empty(), "list of registers");
  return Registers;
}

wire::Call::Break ipu::toWire(uint64_t Address, const Break &What) {
  wire::Call::Break M;
  M.set_address(Address);
  M.set_hardware(What.Kind == BreakKind::Hardware);
  if (What.When == Condition())
    return M;
  M.mutable_condition()->set_contexts(What.When.contexts());
  for (const Condition::Step &S : What.When.steps()) {
    wire::Condition::Step &Added = *M.mutable_condition()->add_steps();
    Added.set_kind(toWire(S.Kind));
    Added.set_number_kind(S.Value.Type.Kind);
    Added.set_number_size(S.Value.Type.Size);
    Added.set_bits(S.Value.Bits);
    Added.set_op(toWire(S.Op));
    if (S.Kind != Condition::Step::Register)
      continue;
    Added.mutable_reg()->set_file(toWire(S.Reg.In));
    Added.mutable_reg()->add_indices(S.Reg.Index);
  }
  return M;
}

Break WireReader::read(const wire::Call::Break &M) {
  if (!M.has_condition() ||
      !check(!M.hardware() &&
                 size_t(M.condition().steps_size()) <= Condition::MostSteps,
             "condition"))
    return M.hardware() ? BreakKind::Hardware : BreakKind::Trap;
  std::vector<Condition::Step> Steps;
  for (const wire::Condition::Step &S : M.condition().steps()) {
    Condition::Step &Added = Steps.emplace_back();
    Added.Kind = read(S.kind());
    Added.Op = read(S.op());
    check(isUInt<7>(S.number_kind()), "condition");
    Added.Value = {{char(S.number_kind()), S.number_size()}, S.bits()};
    if (Added.Kind != Condition::Step::Register)
      continue;
    if (std::vector<RegisterId> Regs = read(S.reg());
        check(Regs.size() == 1, "condition"))
      Added.Reg = Regs.front();
  }
  std::optional<Condition> When = expectedToStdOptional(
      Condition::create(std::move(Steps), M.condition().contexts()));
  check(When.has_value(), "condition");
  return Break(When.value_or(Condition()));
}

wire::Call::Watch ipu::toWire(const Watch &W) {
  wire::Call::Watch M;
  M.set_id(W.Id);
  M.set_address(W.Address);
  M.set_size(W.Size);
  M.set_on_stores(toWire(W.OnStores));
  M.set_on_loads(W.OnLoads);
  return M;
}

Watch WireReader::read(const wire::Call::Watch &M) {
  return {M.id(), M.address(), M.size(), read(M.on_stores()), M.on_loads()};
}

wire::Events ipu::toWire(const DeviceEvents &Events) {
  wire::Events M;
  M.set_stopped(Events.Stopped.str());
  M.set_moved(Events.Moved.str());
  for (const TileOutput &Output : Events.Output) {
    wire::Events::Output &Added = *M.add_output();
    Added.set_tile(Output.Tile);
    Added.set_is_error(Output.IsError);
    Added.set_data(Output.Bytes);
    Added.set_turn(Output.Turn);
  }
  return M;
}

DeviceEvents WireReader::read(const wire::Events &M) {
  DeviceEvents Events;
  Events.Stopped = tiles(M.stopped());
  Events.Moved = tiles(M.moved());
  for (const wire::Events::Output &Output : M.output())
    if (check(Output.tile() < TileCount, "tile"))
      Events.Output.push_back(
          {Output.tile(), Output.is_error(), Output.data()});
  return Events;
}

static void setCause(wire::Status::Cause &M, const StopCause &Cause) {
  M.set_kind(toWire(Cause.Kind));
  M.set_checker(toWire(Cause.Checker));
  M.set_number(Cause.Number);
  M.set_detail(Cause.Detail);
  for (const StopCause::Hit &Hit : Cause.Hits) {
    wire::Status::Cause::Hit &Added = *M.add_hits();
    Added.set_is_watch(Hit.IsWatch);
    Added.set_id(Hit.Id);
    Added.set_trouble(Hit.Trouble);
  }
}

StopCause WireReader::read(const wire::Status::Cause &M) {
  StopCause Cause(read(M.kind()), printable(M.detail()));
  Cause.Checker = read(M.checker());
  Cause.Number = Cause.Kind == CauseKind::WorkerEnded
                     ? atMost(M.number(), NumContexts - 1, "context")
                     : M.number();
  for (const wire::Status::Cause::Hit &Hit : M.hits())
    Cause.Hits.push_back({Hit.is_watch(), Hit.id(), printable(Hit.trouble())});
  return Cause;
}

wire::Status ipu::toWire(const TileStatus &Status) {
  wire::Status M;
  M.set_state(toWire(Status.State));
  M.set_held(Status.Held);
  M.set_killed(Status.Killed);
  M.set_awaits_host(Status.AwaitsHost);
  M.set_exit_status(Status.ExitStatus);
  for (const ContextStatus &Context : Status.Contexts) {
    wire::Status::Context &Added = *M.add_contexts();
    Added.set_live(Context.Live);
    Added.set_ran(Context.Ran);
    Added.set_state(toWire(Context.State));
    Added.set_exception(toWire(Context.Type));
    Added.set_pc(Context.PC);
    Added.set_reason(toWire(Context.Reason));
    Added.set_watch_id(Context.WatchId);
    if (Context.Reason != StopReason::None)
      setCause(*Added.mutable_cause(), Context.Cause);
    Added.set_loop(Context.Loop.pack());
    Added.set_loop_at_access(Context.LoopAtAccess.pack());
  }
  return M;
}

// The bindings stop compiling when a status gains a field.
static auto fields(const ContextStatus &Context) {
  const auto &[Live, Ran, State, Type, PC, Reason, WatchId, Cause, Loop,
               LoopAtAccess] = Context;
  return std::tie(Live, Ran, State, Type, PC, Reason, WatchId, Cause, Loop,
                  LoopAtAccess);
}

static auto fields(const TileStatus &Status) {
  const auto &[State, Held, Killed, AwaitsHost, ExitStatus, Contexts] = Status;
  return std::tie(State, Held, Killed, AwaitsHost, ExitStatus);
}

bool ipu::isSameOnWire(const TileStatus &A, const TileStatus &B) {
  return fields(A) == fields(B) &&
         std::equal(A.Contexts.begin(), A.Contexts.end(), B.Contexts.begin(),
                    [](const ContextStatus &X, const ContextStatus &Y) {
                      return fields(X) == fields(Y);
                    });
}

TileStatus WireReader::read(const wire::Status &M) {
  TileStatus Status;
  Status.State = read(M.state());
  Status.Held = M.held();
  Status.Killed = M.killed();
  Status.AwaitsHost = M.awaits_host();
  Status.ExitStatus = M.exit_status();
  check(M.contexts_size() == NumContexts, "number of contexts");
  for (auto [Context, C] : zip(Status.Contexts, M.contexts()))
    Context = {C.live(),
               C.ran(),
               read(C.state()),
               read(C.exception()),
               C.pc(),
               read(C.reason()),
               C.watch_id(),
               read(C.cause()),
               LoopPosition::unpack(C.loop()),
               LoopPosition::unpack(C.loop_at_access())};
  check(Status.State != TileState::Faulted || !Status.Held || Status.cause(),
        "fault");
  return Status;
}

wire::Result::Barrier ipu::toWire(const Simulation::Barrier &Barrier) {
  wire::Result::Barrier M;
  M.set_zone(toWire(Barrier.Zone));
  M.set_waiting(Barrier.Waiting.str());
  M.set_missing(Barrier.Missing.str());
  return M;
}

Simulation::Barrier WireReader::read(const wire::Result::Barrier &M) {
  return {read(M.zone()), tiles(M.waiting()), tiles(M.missing())};
}

wire::Result::Branches ipu::toWire(ArrayRef<BranchOutcome> Outcomes) {
  wire::Result::Branches M;
  for (auto [PC, Taken] : Outcomes)
    M.add_outcomes(PC + Taken);
  return M;
}

std::vector<BranchOutcome> WireReader::read(const wire::Result::Branches &M) {
  std::vector<BranchOutcome> Outcomes;
  for (uint32_t Outcome : M.outcomes())
    Outcomes.push_back({Outcome & ~3u, bool(Outcome & 1)});
  return Outcomes;
}

wire::Result::TileDump ipu::toWire(const TileDump &Tile) {
  wire::Result::TileDump M;
  *M.mutable_status() = toWire(Tile.Status);
  for (auto [Key, Value] : Tile.Registers) {
    M.add_register_keys(Key);
    M.add_register_values(Value);
  }
  M.mutable_pages()->Add(Tile.Pages.begin(), Tile.Pages.end());
  M.set_instructions(Tile.Counts.Instructions);
  M.set_cycles(Tile.Counts.Cycles);
  M.set_failure(Tile.Failure);
  return M;
}

TileDump WireReader::read(const wire::Result::TileDump &M,
                          const Architecture &Arch) {
  TileDump Tile;
  Tile.Status = read(M.status());
  for (auto [Key, Value] : zip(M.register_keys(), M.register_values()))
    Tile.Registers.emplace_back(Key, Value);
  check(M.register_keys_size() == M.register_values_size() &&
            is_sorted(Tile.Registers),
        "list of registers");
  Tile.Pages.assign(M.pages().begin(), M.pages().end());
  check(Tile.Pages.size() ==
            (Tile.Status.Held ? Arch.memorySize() / DumpPageSize : 0),
        "list of pages");
  Tile.Counts = {M.instructions(), M.cycles()};
  Tile.Failure = M.failure();
  return Tile;
}

wire::Result::Checks ipu::toWire(const TileChecks &Checks) {
  wire::Result::Checks M;
  M.set_enabled(Checks.Enabled);
  M.mutable_limits()->Add(Checks.Limits.begin(), Checks.Limits.end());
  for (const CheckFinding &F : Checks.Findings) {
    wire::Result::Checks::Finding &Finding = *M.add_findings();
    Finding.set_kind(toWire(F.Kind));
    Finding.set_problem(F.Problem);
    for (const CheckNote &N : F.Notes) {
      wire::Result::Checks::Note &Note = *Finding.add_notes();
      Note.set_text(N.Text);
      Note.set_address(N.About.Address);
      Note.set_frame_pc(N.About.FramePC);
      Note.set_frame_offset(N.About.FrameOffset);
      Note.mutable_stack()->Add(N.Stack.begin(), N.Stack.end());
      if (N.Tile)
        Note.set_tile(*N.Tile);
    }
  }
  return M;
}

TileChecks WireReader::read(const wire::Result::Checks &M) {
  TileChecks Checks;
  Checks.Enabled = M.enabled() & AllChecks;
  for (auto [Limit, Text] : zip(Checks.Limits, M.limits()))
    Limit = Text;
  for (const wire::Result::Checks::Finding &F : M.findings()) {
    if (!check(F.notes_size(), "finding"))
      continue;
    Checks.Findings.push_back({read(F.kind()), F.problem(), {}});
    for (const wire::Result::Checks::Note &N : F.notes())
      Checks.Findings.back().Notes.push_back(
          {N.text(),
           {N.address(), N.frame_pc(), N.frame_offset()},
           {N.stack().begin(), N.stack().end()},
           N.has_tile() && check(N.tile() < TileCount, "tile")
               ? std::optional(N.tile())
               : std::nullopt});
  }
  return Checks;
}
