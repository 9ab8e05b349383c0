//===-- ProgramCall.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProgramCall.h"
#include "Callee.h"
#include "ExpressionMemory.h"
#include "Plugins/ABI/Colossus/FunctionMode.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/ThreadColossus.h"
#include "ipu/arch/Machine.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Module.h"
#include "lldb/Expression/DiagnosticManager.h"
#include "lldb/Target/Process.h"
#include "lldb/Target/StopInfo.h"
#include "lldb/Target/Target.h"
#include "lldb/Target/ThreadPlanCallFunction.h"
#include "lldb/Utility/LLDBLog.h"
#include "llvm/IR/Function.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

char UnfinishedCallError::ID;

static llvm::Error CheckCanRun(const ProcessSP &any_process) {
  auto process = ProcessColossus::From(any_process);
  if (!process || !process->IsAlive())
    return ipu::makeError("a function can be called only on a stopped tile");
  auto status = process->GetDevice().status(process->GetTile());
  return status ? status->front().checkCanResume(process->GetTile())
                : status.takeError();
}

static ipu::TileStatus GetTileStatus(Process &process) {
  auto &tile = static_cast<ProcessColossus &>(process);
  auto status =
      llvm::expectedToStdOptional(tile.GetDevice().status(tile.GetTile()));
  return status ? status->front() : ipu::TileStatus();
}

namespace {
struct Request {
  Address function;
  std::vector<CallArgument> arguments;
  CallingConvention::Prototype prototype = CallingConvention::Fixed;
  /// Set if registers hold a result.
  std::optional<ValueShape> result;
};

/// While it lasts, a thread stops on entering a function that would end the
/// program. That would run destructors, and could not be undone.
class ExitGuard {
public:
  explicit ExitGuard(Thread &thread) : m_target(thread.CalculateTarget()) {
    ModuleSP module = m_target->GetExecutableModule();
    for (const char *name : {"exit", "_exit"}) {
      const Symbol *symbol = module ? module->FindFirstSymbolWithNameAndType(
                                          ConstString(name), eSymbolTypeCode)
                                    : nullptr;
      if (!symbol)
        continue;
      BreakpointSP breakpoint = m_target->CreateBreakpoint(
          symbol->GetAddress(), /*internal=*/true, /*request_hardware=*/false);
      breakpoint->SetThreadID(thread.GetID());
      m_breakpoints[symbol->GetLoadAddress(m_target.get())] =
          breakpoint->GetID();
    }
  }
  ~ExitGuard() {
    for (break_id_t id : llvm::make_second_range(m_breakpoints))
      m_target->RemoveBreakpointByID(id);
  }

  bool Guards(addr_t address) const { return m_breakpoints.count(address); }

private:
  const TargetSP m_target;
  std::map<addr_t, break_id_t> m_breakpoints;
};

/// LLDB's plans for calls know only integers and pointers.
class ThreadPlanCallColossus : public ThreadPlanCallFunction {
public:
  ThreadPlanCallColossus(Thread &thread, const Request &request, addr_t sp,
                         const EvaluateExpressionOptions &options)
      : ThreadPlanCallFunction(thread, request.function, options),
        m_tile(static_cast<ProcessColossus &>(m_process)),
        m_context(ThreadColossus::IDToContext(thread.GetID())),
        m_convention(thread, IsWorkerCode(thread, request.function)),
        m_shape(request.result), m_guard(std::in_place, thread) {
    ABI *abi;
    addr_t return_address, function;
    if (!ConstructorSetup(thread, abi, return_address, function))
      return;
    if (m_guard->Guards(function)) {
      m_constructor_errors << "the call would end the program";
      return;
    }
    llvm::Error error =
        m_tile.GetDevice().beginCall(m_tile.GetTile(), m_context);
    if (!error) {
      error = m_convention.SetUpCall(function, return_address, sp,
                                     request.arguments, request.prototype);
      if (error)
        EndCall(/*undo=*/true);
    }
    m_valid = !error;
    if (m_valid)
      return;
    m_constructor_errors << llvm::toString(std::move(error));
    thread.RestoreRegisterStateFromCheckpoint(m_stored_thread_state);
  }
  ~ThreadPlanCallColossus() override {
    if (m_valid && !m_takedown_done)
      EndCall(/*undo=*/true);
  }

  const std::optional<Bytes> &GetResult() const { return m_result; }
  /// Why the thread last stopped during the call, if it had a reason of its
  /// own.
  StopInfoSP GetStop() const { return m_stop; }
  bool IsUnderWay() const { return !m_takedown_done; }
  /// What it has passed to `exit`, if it has called that.
  std::optional<int> GetExitStatus() const { return m_exit_status; }
  /// The expression is over. What is left of the call is the user's to run.
  void HandOver() {
    m_guard.reset();
    if (m_exit_status)
      RestoreThreadState();
  }
  /// The tile as it was when the call ended, or else as it is.
  ipu::TileStatus GetLastStatus() const {
    return m_last_status ? *m_last_status : GetTileStatus(m_process);
  }

  void RestoreThreadState() override {
    if (!m_faulted && !std::exchange(m_is_restored, true))
      ThreadPlanCallFunction::RestoreThreadState();
  }

private:
  bool DoPlanExplainsStop(Event *event) override {
    m_stop = GetPrivateStopInfo();
    if (RegisterContext &registers = *GetThread().GetRegisterContext();
        m_stop && m_guard && m_guard->Guards(registers.GetPC())) {
      m_exit_status = registers.ReadRegisterAsUnsigned(
          registers.GetRegisterInfoByName("m0"), 0);
      m_stop->OverrideShouldStop(true);
      SetPlanComplete(/*success=*/false);
      return true;
    }
    return ThreadPlanCallFunction::DoPlanExplainsStop(event);
  }

  void EndCall(bool undo) {
    LLDB_LOG_ERROR(
        GetLog(LLDBLog::Expressions),
        m_tile.GetDevice().endCall(m_tile.GetTile(), m_context, undo), "{0}");
  }

  void GiveUp() {
    EndCall(/*undo=*/true);
    ipu::TileStatus now = GetTileStatus(m_process);
    // The workers that it launched are gone, with no stop to tell LLDB so.
    for (auto [was, is] : llvm::zip(m_last_status->Contexts, now.Contexts))
      if (was.Live != is.Live)
        m_process.GetThreadList().SetStopID(0);
    // The registers stay to explain a fault that could not be undone.
    if (now.Contexts[m_context].Reason == ipu::StopReason::Fault) {
      m_takedown_done = m_faulted = true;
      ClearBreakpoints();
    }
  }

  void DoTakedown(bool success) override {
    if (!m_valid || m_takedown_done)
      return;
    // A plan that is discarded counts as a success too.
    m_last_status = GetTileStatus(m_process);
    bool returned = m_last_status->State != ipu::TileState::Faulted &&
                    m_last_status->Contexts[m_context].PC ==
                        m_start_addr.GetLoadAddress(&GetTarget());
    if (!returned)
      GiveUp();
    ThreadPlanCallFunction::DoTakedown(success && returned);
    if (returned)
      EndCall(/*undo=*/false);
    // After `thread return -x`, the reason to stop is the old one again.
    else if (!m_guard)
      RestoreThreadState();
  }

  void SetReturnValue() override {
    m_result = m_shape
                   ? llvm::expectedToOptional(m_convention.ReadResult(*m_shape))
                   : Bytes();
  }

  ProcessColossus &m_tile;
  const unsigned m_context;
  const CallingConvention m_convention;
  const std::optional<ValueShape> m_shape;
  std::optional<ExitGuard> m_guard;
  std::optional<int> m_exit_status;
  std::optional<Bytes> m_result;
  StopInfoSP m_stop;
  std::optional<ipu::TileStatus> m_last_status;
  bool m_faulted = false;
  /// LLDB can restore the state only once.
  bool m_is_restored = false;
};

/// A copy on the tile of memory that only the debugger has.
struct Loan {
  addr_t host, tile;
  size_t size;
};
} // namespace

static llvm::Error Explain(ExpressionResults result,
                           const ThreadPlanCallColossus &plan,
                           bool is_simulated) {
  std::string message = "the call did not return: ";
  StopInfoSP stop = plan.GetStop();
  ipu::TileStatus status = plan.GetLastStatus();
  bool faulted = status.State == ipu::TileState::Faulted;
  const ipu::StopCause &cause = status.Contexts[status.focus()].Cause;
  if (std::optional<int> exit_status = plan.GetExitStatus())
    message += llvm::formatv("it would end the program, with status {0}",
                             *exit_status);
  else if (cause.Kind == ipu::CauseKind::SystemCall &&
           cause.Number == uint32_t(ipu::SystemCall::Exit))
    message += "it would end the program";
  else if (cause.Kind == ipu::CauseKind::CallNeedsWorkers &&
           status.focus() != ipu::SupervisorContext)
    message += "it would end the worker";
  else if (result == eExpressionThreadVanished)
    message += "its thread ended";
  else if (faulted)
    message += describeReason(status.Contexts[status.focus()]);
  else
    message += stop && status.cause()
                   ? stop->GetDescription()
                   : "it was interrupted, or ran out of time";

  if (faulted && !is_simulated)
    message += "\nA tile of a card cannot go on after a fault.";
  else if (plan.IsUnderWay())
    message +=
        "\nThe thread is still in the call; `thread return -x` leaves it.";
  return llvm::make_error<UnfinishedCallError>(result, message);
}

/// Suspends the other threads that have hit something. Their conditions may be
/// yet to be tested, and LLDB would skip those if it saw the hits during a
/// call.
static std::vector<ThreadSP> HoldOtherHits(Thread &caller) {
  std::vector<ThreadSP> held;
  for (ThreadSP thread : caller.GetProcess()->Threads()) {
    if (thread.get() == &caller ||
        thread->GetResumeState() == eStateSuspended ||
        !llvm::is_contained({eStopReasonBreakpoint, eStopReasonWatchpoint},
                            thread->GetStopReason()))
      continue;
    thread->SetResumeState(eStateSuspended);
    held.push_back(thread);
  }
  return held;
}

/// Other threads stay stopped during a call, since running them would change
/// the program. One may hold a lock that the call needs, so that gets a limit.
static EvaluateExpressionOptions Restrict(EvaluateExpressionOptions options,
                                          const ipu::TileStatus &status) {
  options.SetTryAllThreads(false);
  auto could_run = [](const ipu::ContextStatus &context) {
    return context.State == ipu::ContextState::ExceptedDebug;
  };
  if (!options.GetTimeout() && llvm::count_if(status.Contexts, could_run) > 1)
    options.SetTimeout(std::chrono::seconds(10));
  return options;
}

static llvm::Expected<Bytes> Run(const Request &request, addr_t sp,
                                 ExecutionContext &exe_ctx,
                                 const EvaluateExpressionOptions &wanted) {
  EvaluateExpressionOptions options =
      Restrict(wanted, GetTileStatus(exe_ctx.GetProcessRef()));
  auto plan = std::make_shared<ThreadPlanCallColossus>(exe_ctx.GetThreadRef(),
                                                       request, sp, options);
  StreamString problem;
  if (!plan->ValidatePlan(&problem))
    return llvm::createStringError(problem.GetString());

  ProcessSP process = exe_ctx.GetProcessSP();
  ThreadPlanSP to_run = plan;
  DiagnosticManager diagnostics;
  std::vector<ThreadSP> held = HoldOtherHits(exe_ctx.GetThreadRef());
  process->SetRunningUserExpression(true);
  ExpressionResults result =
      process->RunThreadPlan(exe_ctx, to_run, options, diagnostics);
  process->SetRunningUserExpression(false);
  plan->HandOver();
  for (const ThreadSP &thread : held)
    thread->SetResumeState(eStateRunning, /*override_suspend=*/true);

  if (!process->IsAlive())
    return ipu::makeError("the program exited during the call");
  if (result == eExpressionSetupError)
    return llvm::createStringError(
        llvm::StringRef(diagnostics.GetString()).trim());
  // A call that has been kept from the program could never be finished.
  auto is_stalled = [](const ipu::ContextStatus &context) {
    return context.Reason == ipu::StopReason::Stall;
  };
  if (result == eExpressionInterrupted && !options.DoesUnwindOnError() &&
      llvm::any_of(GetTileStatus(exe_ctx.GetProcessRef()).Contexts, is_stalled))
    exe_ctx.GetThreadRef().UnwindInnermostExpression();
  if (result != eExpressionCompleted)
    return Explain(result, *plan,
                   ProcessColossus::From(process)->GetDevice().simulation());
  if (!plan->GetResult())
    return ipu::makeError("cannot read the result of the call");
  return *plan->GetResult();
}

// Clang takes a function with no debug information for a variadic one, whose
// parameters are this call's arguments.
static CallingConvention::Prototype
GetPrototype(const llvm::CallBase &call, addr_t function, Target &target) {
  if (!call.getFunctionType()->isVarArg())
    return CallingConvention::Fixed;
  Address address;
  target.ResolveLoadAddress(function, address);
  return call.getFunctionType()->getNumParams() == call.arg_size() &&
                 !address.CalculateSymbolContextFunction()
             ? CallingConvention::Unknown
             : CallingConvention::Variadic;
}

/// Points \p argument at a copy on the tile, if the tile cannot reach its
/// target.
static llvm::Error Lend(llvm::Constant *&argument, ExpressionMemory &memory,
                        std::vector<Loan> &loans) {
  addr_t host = memory.ToInteger(*argument);
  size_t size =
      argument->getType()->isPointerTy() ? memory.GetHostSize(host) : 0;
  if (!size)
    return llvm::Error::success();
  llvm::Expected<addr_t> tile =
      memory.Allocate(size, llvm::Align(8), /*on_tile=*/true);
  if (!tile)
    return tile.takeError();
  loans.push_back({host, *tile, size});
  argument = memory.ToPointer(*tile, *argument->getType());
  return memory.Copy(*tile, host, size);
}

llvm::Expected<llvm::Constant *>
colossus::CallProgram(const llvm::CallBase &call, addr_t function,
                      llvm::ArrayRef<llvm::Constant *> arguments,
                      ExpressionMemory &memory, ExecutionContext &exe_ctx,
                      const EvaluateExpressionOptions &options) {
  if (llvm::Error error = CheckCanRun(
          exe_ctx.HasThreadScope() ? exe_ctx.GetProcessSP() : nullptr))
    return error;
  if (llvm::Error error = memory.CheckTileStack())
    return error;

  Request request;
  request.prototype = GetPrototype(call, function, exe_ctx.GetTargetRef());
  request.result = ValueShape::Of(*call.getType());
  bool passes_floats =
      request.result && request.result->kind == ValueShape::Float;
  std::vector<Loan> loans;
  for (unsigned i = 0; i != arguments.size(); ++i) {
    llvm::Constant *argument = arguments[i];
    if (llvm::Error error = Lend(argument, memory, loans))
      return error;
    // Clang passes every aggregate by its address.
    ValueShape shape = ValueShape::Of(*argument->getType()).value();
    if (call.paramHasAttr(i, llvm::Attribute::SExt))
      shape.kind = ValueShape::Signed;
    passes_floats |= shape.kind == ValueShape::Float &&
                     request.prototype != CallingConvention::Variadic;
    request.arguments.push_back({shape, memory.Encode(*argument)});
    request.arguments.back().bytes.resize(shape.lanes * shape.lane_size);
  }

  // Nothing says whether it takes or gives a float, a double or a half.
  if (request.prototype == CallingConvention::Unknown &&
      llvm::any_of(call.getFunctionType()->subtypes(),
                   std::mem_fn(&llvm::Type::isFPOrFPVectorTy)))
    return ipu::makeError(
        "the function has no debug information, and a floating-point argument "
        "or result needs its type: cast it to a pointer of that type, as in "
        "((float (*)(float, int))name)(x, 2)");

  Thread &thread = exe_ctx.GetThreadRef();
  if (llvm::Error error = ChooseCallee(thread, function, passes_floats)
                              .moveInto(request.function))
    return error;

  addr_t result_address = 0;
  if (request.result &&
      !CallingConvention(thread, IsWorkerCode(thread, request.function))
           .ReturnsInRegisters(*request.result)) {
    if (llvm::Error error =
            memory
                .Allocate(request.result->lanes * request.result->lane_size,
                          llvm::Align(8), /*on_tile=*/true)
                .moveInto(result_address))
      return error;
    request.arguments.insert(request.arguments.begin(),
                             CallArgument::Word(result_address));
    request.result.reset();
  }

  llvm::Expected<Bytes> result =
      Run(request, memory.GetTileStackPointer(), exe_ctx, options);
  if (!result)
    return result.takeError();
  for (const Loan &loan : loans)
    if (llvm::Error error = memory.Copy(loan.host, loan.tile, loan.size))
      return error;
  if (result_address)
    return memory.Load(result_address, *call.getType());
  return request.result ? memory.Decode(*result, *call.getType()) : nullptr;
}
