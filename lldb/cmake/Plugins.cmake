# Included by LLDB's source/Plugins/CMakeLists.txt once it has declared its own
# plugins: keeps those that a tile needs, and adds ours.

set(kept
  CPlusPlusLanguage CXXItaniumABI DisassemblerLLVMC DynamicLoaderStatic
  ExpressionParserClang ObjectFileELF PlatformLinux
  RegisterTypeBuilderClang ScriptInterpreterNone ScriptInterpreterPython
  SymbolFileDWARF SymbolFileSymtab SymbolVendorELF TypeSystemClang)
list(TRANSFORM kept PREPEND lldbPlugin)
get_property(plugins GLOBAL PROPERTY LLDB_PLUGINS)
list(JOIN kept "|" pattern)
list(FILTER plugins INCLUDE REGEX "^(${pattern})$")
set_property(GLOBAL PROPERTY LLDB_PLUGINS ${plugins})

# The headers that nearly every file of LLDB includes. Parsing them once cuts a
# typical file from 7 seconds to 2.
add_precompiled_header(lldbPrecompiled
  <lldb/Core/Debugger.h> <lldb/Core/Module.h> <lldb/Core/PluginManager.h>
  <lldb/Core/Section.h> <lldb/Core/ValueObject.h>
  <lldb/Interpreter/CommandInterpreter.h>
  <lldb/Interpreter/CommandReturnObject.h> <lldb/Symbol/SymbolFile.h>
  <lldb/Target/Process.h> <lldb/Target/RegisterContext.h>
  <lldb/Target/Target.h> <lldb/Target/Thread.h> <lldb/Target/ThreadPlan.h>
  <lldb/Utility/Log.h>)
llvm_update_compile_flags(lldbPrecompiled)

# add_colossus_plugin(lldbPluginName [PLUGIN] source... LINK_LIBS lib...)
function(add_colossus_plugin name)
  add_lldb_library(${name} ${ARGN})
  set_colossus_options(${name})
  target_include_directories(${name} SYSTEM PRIVATE
    ${LLDB_INCLUDE_ROOT} ${LLDB_SOURCE_ROOT} ${LLDB_BINARY_DIR}/include)
  target_include_directories(${name} PRIVATE ${COLOSSUS_LLDB_SOURCE})
  use_precompiled_header(${name} lldbPrecompiled)
endfunction()

cmake_path(SET COLOSSUS_LLDB_SOURCE NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../source)
file(GLOB ours CONFIGURE_DEPENDS RELATIVE ${COLOSSUS_LLDB_SOURCE}/Plugins
  ${COLOSSUS_LLDB_SOURCE}/Plugins/*/Colossus)
foreach(folder ${ours})
  add_subdirectory(${COLOSSUS_LLDB_SOURCE}/Plugins/${folder} ${folder})
endforeach()
