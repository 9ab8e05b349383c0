//===-- ColossusAsmPrinter.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusABI.h"
#include "ColossusCoissue.h"
#include "ColossusTargetMachine.h"
#include "MCTargetDesc/ColossusBaseInfo.h"
#include "MCTargetDesc/ColossusInstPrinter.h"
#include "MCTargetDesc/ColossusTargetStreamer.h"
#include "TargetInfo/ColossusTargetInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::Colossus;

namespace {
class ColossusAsmPrinter : public AsmPrinter {
public:
  ColossusAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}

  StringRef getPassName() const override { return "Colossus Assembly Printer"; }

  void emitStartOfAsmFile(Module &) override;
  void emitEndOfAsmFile(Module &) override;
  void emitFunctionEntryLabel() override;
  void emitInstruction(const MachineInstr *MI) override;
  void emitGlobalVariable(const GlobalVariable *GV) override;
  const MCExpr *lowerConstant(const Constant *C) override;

  bool PrintAsmOperand(const MachineInstr *MI, unsigned OpNo,
                       const char *Modifier, raw_ostream &OS) override;
  bool PrintAsmMemoryOperand(const MachineInstr *MI, unsigned OpNo,
                             const char *Modifier, raw_ostream &OS) override;

private:
  /// That of the current function or variable, or else of the module.
  const ColossusSubtarget &getSubtarget() const {
    if (MF)
      return MF->getSubtarget<ColossusSubtarget>();
    if (const ColossusSubtarget *Users =
            Variable ? findUsersSubtarget(*Variable) : nullptr)
      return *Users;
    return static_cast<ColossusTargetMachine &>(TM).getDefaultSubtarget();
  }
  const ColossusSubtarget *findUsersSubtarget(const GlobalVariable &GV) const;

  MCSymbol *getSymbolForMode(const GlobalValue *GV);
  const MCExpr *refer(const MCSymbol *Symbol, int64_t Offset = 0);
  const MCExpr *refer(StringRef Name) {
    return refer(GetExternalSymbolSymbol(Name));
  }
  MCOperand lowerOperand(const MachineOperand &MO);
  MCInst lower(const MachineInstr &MI);

  void emit(const MCInst &Inst) { EmitToStreamer(*OutStreamer, Inst); }
  void emitDirective(ColossusDirective Directive);
  void emitModeRecord();
  void markIfAtomic(const MachineInstr &MI);
  void emitIndirectCall(MCRegister Callee);
  void emitStackCheck(MCRegister Size);
  void emitRepeat(const MachineInstr &MI);
  void emitSecondLine(const DILocation &Loc);
  void emitBundle(const MachineInstr &Bundle);

  /// The variable whose initializer is being written.
  const GlobalVariable *Variable = nullptr;
  SmallVector<MCSymbol *> Atomics;
};
} // namespace

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeColossusAsmPrinter() {
  RegisterAsmPrinter<ColossusAsmPrinter> X(getTheColossusTarget());
}

//===----------------------------------------------------------------------===//
// Modes
//===----------------------------------------------------------------------===//

void ColossusAsmPrinter::emitDirective(ColossusDirective Directive) {
  if (MCTargetStreamer *Streamer = OutStreamer->getTargetStreamer())
    static_cast<ColossusTargetStreamer *>(Streamer)->emitDirective(Directive);
}

void ColossusAsmPrinter::emitStartOfAsmFile(Module &) {
  emitDirective(ColossusDirective::AllowOptimizations);
  if (!getSubtarget().runsOnWorker())
    emitDirective(ColossusDirective::Supervisor);
}

// Any later, and the record would take the function's first line table entry.
void ColossusAsmPrinter::emitFunctionEntryLabel() {
  AsmPrinter::emitFunctionEntryLabel();
  emitDirective(getSubtarget().runsOnWorker() ? ColossusDirective::Worker
                                              : ColossusDirective::Supervisor);
  emitModeRecord();
}

void ColossusAsmPrinter::emitModeRecord() {
  unsigned Flags = 0;
  if (getSubtarget().runsOnWorker())
    Flags |= ColossusABI::RunsOnWorker;
  if (getSubtarget().runsOnSupervisor())
    Flags |= ColossusABI::RunsOnSupervisor;
  if (ColossusABI::usesAuxRegisters(*MF->getFunction().getFunctionType()))
    Flags |= ColossusABI::HasFloatSignature;

  // The function's own symbol might resolve to another definition.
  MCSymbol *Start = OutContext.createTempSymbol();
  OutStreamer->emitLabel(Start);
  OutStreamer->pushSection();
  OutStreamer->switchSection(OutContext.getELFSection(ColossusABI::ModesSection,
                                                      ELF::SHT_PROGBITS, 0));
  OutStreamer->emitSymbolValue(Start, 4);
  OutStreamer->emitInt32(Flags);
  OutStreamer->popSection();
}

/// The symbol by which the current mode reaches a global.
MCSymbol *ColossusAsmPrinter::getSymbolForMode(const GlobalValue *GV) {
  MCSymbol *Symbol = getSymbol(GV);
  const auto *F = dyn_cast<Function>(GV);
  if (!F || !F->isDeclarationForLinker() ||
      !ColossusABI::usesAuxRegisters(*F->getFunctionType()) ||
      getSubtarget().hasAuxPipeline() ||
      Symbol->getName().starts_with(ColossusABI::SupervisorPrefix))
    return Symbol;

  Symbol = OutContext.getOrCreateSymbol(ColossusABI::SupervisorPrefix +
                                        Symbol->getName());
  if (F->hasExternalWeakLinkage())
    OutStreamer->emitSymbolAttribute(Symbol, MCSA_Weak);
  return Symbol;
}

/// A table of function pointers has to suit the code that reads it, which may
/// be a kernel in a file of supervisor code. Null unless all such code agrees.
const ColossusSubtarget *
ColossusAsmPrinter::findUsersSubtarget(const GlobalVariable &GV) const {
  const ColossusSubtarget *Found = nullptr;
  SmallSetVector<const User *, 8> Users(GV.user_begin(), GV.user_end());
  for (size_t Index = 0; Index < Users.size(); ++Index) {
    const User *U = Users[Index];
    const auto *I = dyn_cast<Instruction>(U);
    if (!I) {
      Users.insert(U->user_begin(), U->user_end());
      continue;
    }
    const auto &ST = TM.getSubtarget<ColossusSubtarget>(*I->getFunction());
    if (Found && Found->hasAuxPipeline() != ST.hasAuxPipeline())
      return nullptr;
    Found = &ST;
  }
  return Found;
}

void ColossusAsmPrinter::emitGlobalVariable(const GlobalVariable *GV) {
  SaveAndRestore Current(Variable, GV);
  AsmPrinter::emitGlobalVariable(GV);
}

const MCExpr *ColossusAsmPrinter::lowerConstant(const Constant *C) {
  if (const auto *F = dyn_cast<Function>(C))
    return refer(getSymbolForMode(F));
  return AsmPrinter::lowerConstant(C);
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

const MCExpr *ColossusAsmPrinter::refer(const MCSymbol *Symbol,
                                        int64_t Offset) {
  const MCExpr *Expr = MCSymbolRefExpr::create(Symbol, OutContext);
  if (!Offset)
    return Expr;
  return MCBinaryExpr::createAdd(
      Expr, MCConstantExpr::create(Offset, OutContext), OutContext);
}

MCOperand ColossusAsmPrinter::lowerOperand(const MachineOperand &MO) {
  auto Refer = [&](const MCSymbol *Symbol, int64_t Offset = 0) {
    return MCOperand::createExpr(refer(Symbol, Offset));
  };
  switch (MO.getType()) {
  case MachineOperand::MO_Register:
    return MCOperand::createReg(MO.getReg());
  case MachineOperand::MO_Immediate:
    return MCOperand::createImm(MO.getImm());
  case MachineOperand::MO_MachineBasicBlock:
    return Refer(MO.getMBB()->getSymbol());
  case MachineOperand::MO_JumpTableIndex:
    return Refer(GetJTISymbol(MO.getIndex()));
  case MachineOperand::MO_GlobalAddress:
    return Refer(getSymbolForMode(MO.getGlobal()), MO.getOffset());
  case MachineOperand::MO_ExternalSymbol:
    return Refer(GetExternalSymbolSymbol(MO.getSymbolName()), MO.getOffset());
  case MachineOperand::MO_BlockAddress:
    return Refer(GetBlockAddressSymbol(MO.getBlockAddress()), MO.getOffset());
  case MachineOperand::MO_ConstantPoolIndex:
    return Refer(GetCPISymbol(MO.getIndex()), MO.getOffset());
  default:
    llvm_unreachable("operand has no MC form");
  }
}

MCInst ColossusAsmPrinter::lower(const MachineInstr &MI) {
  if (MI.getOpcode() == RETURN)
    return MCInstBuilder(BR_m).addReg(LinkRegister);
  MCInstBuilder Inst(MI.getOpcode());
  for (const MachineOperand &MO : MI.explicit_operands())
    Inst.addOperand(lowerOperand(MO));
  return Inst;
}

void ColossusAsmPrinter::emitIndirectCall(MCRegister Callee) {
  MCSymbol *Return = OutContext.createTempSymbol();
  emit(MCInstBuilder(SETZI_mz).addReg(LinkRegister).addExpr(refer(Return)));
  emit(MCInstBuilder(BR_m).addReg(Callee));
  OutStreamer->emitLabel(Return);
}

/// Calls the handler unless base - $sp + Size is below the limit, which is the
/// value of a symbol. The handler's return address is in $m6, so that $m10
/// still tells a debugger who called this function.
void ColossusAsmPrinter::emitStackCheck(MCRegister Size) {
  auto Apply = [&](unsigned Opcode, MCRegister D, MCRegister A, MCRegister B) {
    emit(MCInstBuilder(Opcode).addReg(D).addReg(A).addReg(B));
  };
  auto Set = [&](MCRegister Dest, StringRef Symbol) {
    emit(MCInstBuilder(SETZI_mz).addReg(Dest).addExpr(refer(Symbol)));
  };
  // The worker base reads zero in the supervisor.
  auto ReplaceOnWorker = [&](MCRegister Dest, MCRegister Value) {
    emit(MCInstBuilder(MOVZ_mmm)
             .addReg(Dest)
             .addReg(Dest)
             .addReg(WorkerBase)
             .addReg(Value));
  };
  constexpr StringLiteral WorkerLimit = "__worker_stack_max_growth_plus_one";

  Apply(SUB_mmm, M6, StackPointer, Size);
  if (getSubtarget().runsOnSupervisor()) {
    // A kernel may call supervisor code that passes no floats.
    Set(M5, "__supervisor_base");
    ReplaceOnWorker(M5, WorkerBase);
    Apply(SUB_mmm, M6, M5, M6);
    Set(M5, "__supervisor_stack_max_growth_plus_one");
    Set(M4, WorkerLimit);
    ReplaceOnWorker(M5, M4);
  } else {
    Apply(SUB_mmm, M6, WorkerBase, M6);
    Set(M5, WorkerLimit);
  }

  MCSymbol *Fits = OutContext.createTempSymbol();
  Apply(CMPULT_mmm, M6, M6, M5);
  emit(MCInstBuilder(BRNZ_mt).addReg(M6).addExpr(refer(Fits)));
  emit(MCInstBuilder(CALL_mt).addReg(M6).addExpr(refer("_stackoverflow")));
  OutStreamer->emitLabel(Fits);
}

/// The assembler drops the fnop if that is what aligns the body.
void ColossusAsmPrinter::emitRepeat(const MachineInstr &MI) {
  const MachineOperand &Count = MI.getOperand(0);
  emit(makeBundle(MCInstBuilder(Count.isReg() ? RPT_mz : RPT_zz)
                      .addOperand(lowerOperand(Count))
                      .addImm(MI.getOperand(1).getImm()),
                  MCInstBuilder(SETZI_az).addReg(A13).addImm(0), OutContext));
}

void ColossusAsmPrinter::emitSecondLine(const DILocation &Loc) {
  const DISubprogram *Function = MF->getFunction().getSubprogram();
  auto *Streamer =
      static_cast<ColossusTargetStreamer *>(OutStreamer->getTargetStreamer());
  const DIFile *File = Loc.getFile();
  if (!Streamer || !File || !Function ||
      Function->getUnit()->getEmissionKind() == DICompileUnit::NoDebug)
    return;

  std::optional<MD5::MD5Result> Digest;
  if (auto Checksum = File->getChecksum();
      Checksum && Checksum->Kind == DIFile::CSK_MD5 && getDwarfVersion() >= 5)
    copy(fromHex(Checksum->Value), Digest.emplace().begin());
  unsigned Number = OutStreamer->emitDwarfFileDirective(
      0, File->getDirectory(), File->getFilename(), Digest, File->getSource(),
      OutContext.getDwarfCompileUnitID());
  Streamer->emitSecondLine({Number, Loc.getLine(), Loc.getColumn()});
}

void ColossusAsmPrinter::emitBundle(const MachineInstr &Bundle) {
  MCInst Main, Aux;
  const DILocation *Lead = Bundle.getDebugLoc();
  for (const MachineInstr &MI :
       make_range(std::next(Bundle.getIterator()),
                  getBundleEnd(Bundle.getIterator()))) {
    if (MI.isMetaInstruction())
      continue;
    (getLane(MI) == Lane::Aux ? Aux : Main) = lower(MI);
    const DILocation *Loc = MI.getDebugLoc();
    if (Loc && Lead && Loc->getLine() &&
        (Loc->getLine() != Lead->getLine() ||
         Loc->getFile() != Lead->getFile()))
      emitSecondLine(*Loc);
  }
  emit(makeBundle(Main, Aux, OutContext));
}

/// An atomic access is a plain load or store, so the race checker needs a list
/// of their addresses. That of a bundle is its first word's.
void ColossusAsmPrinter::markIfAtomic(const MachineInstr &MI) {
  if (none_of(make_range(MI.getIterator(), getBundleEnd(MI.getIterator())),
              [](const MachineInstr &Each) {
                return any_of(Each.memoperands(),
                              std::mem_fn(&MachineMemOperand::isAtomic));
              }))
    return;
  Atomics.push_back(OutContext.createTempSymbol());
  OutStreamer->emitLabel(Atomics.back());
}

// Any sooner, and the change of section would cost an access its line.
void ColossusAsmPrinter::emitEndOfAsmFile(Module &) {
  if (Atomics.empty())
    return;
  OutStreamer->switchSection(
      OutContext.getELFSection(".colossus.atomics", ELF::SHT_PROGBITS, 0));
  for (MCSymbol *Access : Atomics)
    OutStreamer->emitSymbolValue(Access, 4);
}

void ColossusAsmPrinter::emitInstruction(const MachineInstr *MI) {
  markIfAtomic(*MI);
  switch (MI->getOpcode()) {
  case BUNDLE:
    return emitBundle(*MI);
  case REPEAT:
    return emitRepeat(*MI);
  case REPEAT_END:
    return;
  case CALL:
    return emit(MCInstBuilder(CALL_mt)
                    .addReg(LinkRegister)
                    .addOperand(lowerOperand(MI->getOperand(0))));
  case CALL_INDIRECT:
    return emitIndirectCall(MI->getOperand(0).getReg());
  case TRAP_FOREVER: {
    MCSymbol *Again = OutContext.createTempSymbol();
    OutStreamer->emitLabel(Again);
    emit(MCInstBuilder(TRAP_z).addImm(0));
    return emit(MCInstBuilder(BRI_t).addExpr(refer(Again)));
  }
  case CHECK_STACK:
    return emitStackCheck(MI->getOperand(0).getReg());
  default:
    return emit(lower(*MI));
  }
}

//===----------------------------------------------------------------------===//
// Inline assembly
//===----------------------------------------------------------------------===//

bool ColossusAsmPrinter::PrintAsmOperand(const MachineInstr *MI, unsigned OpNo,
                                         const char *Modifier,
                                         raw_ostream &OS) {
  if (Modifier && Modifier[0])
    return AsmPrinter::PrintAsmOperand(MI, OpNo, Modifier, OS);

  MCOperand Operand = lowerOperand(MI->getOperand(OpNo));
  if (Operand.isReg())
    OS << ColossusInstPrinter::getRegisterName(Operand.getReg());
  else if (Operand.isImm())
    OS << Operand.getImm();
  else
    Operand.getExpr()->print(OS, MAI);
  return false;
}

/// A memory operand is the base, delta and offset of a load or store.
bool ColossusAsmPrinter::PrintAsmMemoryOperand(const MachineInstr *MI,
                                               unsigned OpNo,
                                               const char *Modifier,
                                               raw_ostream &OS) {
  const MachineOperand &Base = MI->getOperand(OpNo);
  if ((Modifier && Modifier[0]) || !Base.isReg())
    return true;
  OS << ColossusInstPrinter::getRegisterName(Base.getReg()) << ", $m15, 0";
  return false;
}
