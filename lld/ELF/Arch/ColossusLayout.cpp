//===-- ColossusLayout.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Where a program lies in tile memory. From the lowest address:
//
//   code, constants, data, zeroed data | heap | stacks | interleaved data
//
// Only region 0, at the bottom, is executable, and only region 1, at the top,
// is interleaved. A stack that overflows runs into the heap's unused end first.
// Any data may be exchanged, so it starts above the elements of exchange code.
// The heap and the stacks exist only if the runtime's start-up code is linked.

#include "Colossus.h"
#include "Config.h"
#include "InputFiles.h"
#include "LinkerScript.h"
#include "OutputSections.h"
#include "ScriptParser.h"
#include "SymbolTable.h"
#include "Symbols.h"
#include "ipu/arch/Architecture.h"
#include "ipu/arch/Machine.h"
#include "lld/Common/CommonLinkerContext.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace lld;
using namespace lld::elf;

constexpr uint64_t defaultStackSize = 32 * 1024;
constexpr uint64_t defaultWorkerStackSize = 8 * 1024;

// The parts in angle brackets are filled in below.
constexpr StringLiteral layout = R"(
PHDRS { code PT_LOAD; data PT_LOAD; stacks PT_LOAD; interleaved PT_LOAD; }
SECTIONS {
  . = . ? . : <base>;
  .text : { *(.text .text.*) } :code
  <other code>
  .rodata : ALIGN(8) { *(.rodata .rodata.*) } :data
  .eh_frame : { KEEP(*(.eh_frame)) }
  .preinit_array : { KEEP(*(.preinit_array)) }
  .init_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.init_array*))) }
  .fini_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array*))) }
  .data : ALIGN(8) { *(.data .data.*) }
  <other data>
  .bss : ALIGN(8) { *(.bss .bss.*) *(COMMON) }
  <other zeroed data>
  <heap and stacks>
  .interleaved ALIGN(MAX(MAX(., <region 1>), <interleaved start>),
                     ALIGNOF(.interleaved))
      : { *(.interleave*) } :interleaved
}
)";

// Poplar's library assembly uses 48 bytes of scratch above each worker's stack.
// When main runs on a worker, that worker is the only one.
constexpr StringLiteral heapAndStacks = R"(
  __supervisor_stack_bytes = __main_on_supervisor ? ALIGN(__stack_size, 8) : 0;
  __worker_stack_bytes =
      ALIGN(__main_on_supervisor ? __worker_stack_size : __stack_size, 8);
  __worker_stack_stride = __worker_stack_bytes + 48;
  __worker_stack_count = __main_on_supervisor ? <workers> : 1;
  __supervisor_stack_max_growth_plus_one = __supervisor_stack_bytes + 1;
  __worker_stack_max_growth_plus_one = __worker_stack_bytes + 1;
  __stack_bytes =
      __supervisor_stack_bytes + __worker_stack_count * __worker_stack_stride;

  . = ALIGN(8);
  __heap_start = .;
  . += <heap size>;
  __heap_end = .;
  .stack.supervisor (NOLOAD) : ALIGN(8) {
    . += __supervisor_stack_bytes;
    __supervisor_base = .;
  } :stacks
  .stack.workers (NOLOAD) : ALIGN(8) {
    __worker_stacks = .;
    . += __worker_stack_count * __worker_stack_stride;
  }
)";

// With no __heap_size, the heap takes all that is left.
constexpr StringLiteral freeSpace =
    "MAX(ABSOLUTE(.) + __stack_bytes, <interleaved start> & ~7) - "
    "__stack_bytes - ABSOLUTE(.)";

constexpr StringLiteral interleavedStart =
    "((<end> - MIN(SIZEOF(.interleaved), <end>)) & ~(ALIGNOF(.interleaved) - "
    "1))";

static bool isInterleaved(StringRef name) {
  return name.starts_with(".interleave");
}

static bool isDefined(StringRef name) {
  Symbol *sym = symtab.find(name);
  return sym && sym->isDefined();
}

// Lists the sections with names of the program's own. As orphans they would
// follow the stacks, at the end of memory.
static std::string listOthers(function_ref<bool(InputSectionBase &)> select) {
  SetVector<StringRef> names;
  for (ELFFileBase *file : ctx.objectFiles)
    for (InputSectionBase *sec : file->getSections())
      if (sec && (sec->flags & SHF_ALLOC) && select(*sec))
        names.insert(sec->name);

  std::string text;
  for (StringRef name : names) {
    StringRef stem = name.take_front(name.find('.', 1));
    if (!isInterleaved(name) &&
        !is_contained({".text", ".rodata", ".eh_frame", ".preinit_array",
                       ".init_array", ".fini_array", ".data", ".bss"},
                      stem))
      text += formatv("\"{0}\" : {{ *(\"{0}\") }\n", name);
  }
  return text;
}

// Gives the sizes that the user has not set their defaults, and finds out where
// main runs.
static std::string getSettings() {
  std::string text;
  auto set = [&](StringRef name, uint64_t value) {
    text += formatv("{0} = {1};\n", name, value);
  };
  if (!isDefined("__stack_size"))
    set("__stack_size",
        config->zStackSize ? config->zStackSize : defaultStackSize);
  if (!isDefined("__worker_stack_size"))
    set("__worker_stack_size", defaultWorkerStackSize);

  colossus::Mode mode = colossus::getModeOfMain();
  if (mode == colossus::Mode::Supervisor)
    set("__main_on_supervisor", 1);
  else if (mode == colossus::Mode::Worker || !isDefined("__main_on_supervisor"))
    set("__main_on_supervisor", 0);
  return text;
}

// The language of scripts cannot say this.
static void skipExchangeElements() {
  auto *data = find_if(script->sectionCommands, [](SectionCommand *cmd) {
    auto *desc = dyn_cast<OutputDesc>(cmd);
    return desc && desc->osec.name == ".rodata";
  });
  auto *skip = make<SymbolAssignment>(
      ".",
      [] {
        return std::max(script->getDot(), colossus::getEndOfExchangeElements());
      },
      /*symOrder=*/0, "<tile layout>");
  skip->commandString = ". = <the end of the elements with exchange code>";
  script->sectionCommands.insert(data, skip);
}

void colossus::addDefaultLayout() {
  if (script->hasSectionsCommand)
    return;

  std::string text = layout.str();
  auto fill = [&](StringRef part, const Twine &value) {
    for (size_t at; (at = text.find(part)) != std::string::npos;)
      text.replace(at, part.size(), value.str());
  };
  Symbol *stacks = symtab.find("__worker_stacks");
  fill("<heap and stacks>", stacks && stacks->isUndefined()
                                ? getSettings() + heapAndStacks.str()
                                : "");
  fill("<heap size>",
       isDefined("__heap_size") ? "ALIGN(__heap_size, 8)" : freeSpace.data());
  fill("<interleaved start>", interleavedStart);

  const ipu::Architecture &arch = getArchitecture();
  fill("<base>", Twine(arch.MemoryBase));
  fill("<region 1>", Twine(arch.InterleavedBase));
  fill("<end>", Twine(arch.MemoryEnd));
  fill("<workers>", Twine(ipu::NumWorkers));

  auto isCode = [](InputSectionBase &s) { return s.flags & SHF_EXECINSTR; };
  auto others = [&](bool code, bool zeroed) {
    return listOthers([&](InputSectionBase &s) {
      return bool(isCode(s)) == code &&
             (code || (s.type == SHT_NOBITS) == zeroed);
    });
  };
  fill("<other code>", others(true, false));
  fill("<other data>", others(false, false));
  fill("<other zeroed data>", others(false, true));

  // The user's own assignments have been declared already.
  auto earlier = std::exchange(script->sectionCommands, {});
  readLinkerScript(MemoryBufferRef(saver().save(text), "<tile layout>"));
  skipExchangeElements();
  script->declareSymbols();
  script->sectionCommands.insert(script->sectionCommands.begin(),
                                 earlier.begin(), earlier.end());
}

// Reports the sections that `select` picks, if they stray from [begin, end).
static void checkRange(StringRef what, StringRef range, uint64_t begin,
                       uint64_t end,
                       function_ref<bool(const OutputSection &)> select) {
  const OutputSection *lowest = nullptr, *highest = nullptr;
  std::string sizes;
  for (const OutputSection *sec : outputSections) {
    if (!(sec->flags & SHF_ALLOC) || !sec->size || !select(*sec))
      continue;
    if (!lowest || sec->addr < lowest->addr)
      lowest = sec;
    if (!highest || sec->addr + sec->size > highest->addr + highest->size)
      highest = sec;
    sizes += formatv("\n>>> {0}: {1} bytes at {2:x}", sec->name, sec->size,
                     sec->addr);
  }
  if (!lowest)
    return;

  std::string place = formatv("{0} of {1} ({2:x}-{3:x})", range,
                              colossus::getArchitecture().Name, begin, end - 1);
  if (lowest->addr < begin)
    errorOrWarn("section '" + lowest->name + "' starts " +
                Twine(begin - lowest->addr) + " bytes below " + place);
  else if (uint64_t top = highest->addr + highest->size; top > end)
    errorOrWarn(what + " does not fit in " + place + ": overflowed by " +
                Twine(top - end) + " bytes" + sizes);
}

void colossus::checkLayout() {
  if (!config->checkSections)
    return;
  const ipu::Architecture &arch = getArchitecture();
  uint64_t errors = errorCount();
  checkRange("code", "the executable region", arch.MemoryBase,
             arch.InterleavedBase,
             [](const OutputSection &s) { return s.flags & SHF_EXECINSTR; });
  if (errorCount() == errors)
    checkRange("interleaved data", "the interleaved region",
               arch.InterleavedBase, arch.MemoryEnd,
               [&](const OutputSection &s) {
                 // It is not to blame if other data has pushed it up.
                 return isInterleaved(s.name) && s.addr <= arch.InterleavedBase;
               });
  if (errorCount() == errors)
    checkRange("the program", "the tile memory", arch.MemoryBase,
               arch.MemoryEnd, [](const OutputSection &) { return true; });
}
