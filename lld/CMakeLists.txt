# LLD's ELF linker, from Debian's archives and our target.
set(LLVM_TARGET_DEFINITIONS ${UPSTREAM}/lld/ELF/Options.td)
tablegen(LLVM Options.inc -gen-opt-parser-defs)
add_public_tablegen_target(ELFOptionsTableGen)
set(LLD_VERSION ${LLVM_PACKAGE_VERSION})
configure_file(${UPSTREAM}/lld/include/lld/Common/Version.inc.in
  lld/Common/Version.inc)
include_directories(SYSTEM ${UPSTREAM}/lld/ELF ${UPSTREAM}/lld/include
  ${CMAKE_CURRENT_BINARY_DIR})

add_colossus_executable(lld
  ELF/Arch/Colossus.cpp
  ELF/Arch/ColossusCallees.cpp
  ELF/Arch/ColossusExchange.cpp
  ELF/Arch/ColossusFrames.cpp
  ELF/Arch/ColossusLayout.cpp
  ELF/Arch/ColossusMarkLive.cpp
  ELF/Arch/ColossusModes.cpp
  ELF/Arch/ColossusStackSizes.cpp
  tools/lld/ELFMain.cpp
  LINK_LIBS IPUArch ${LLVM_LIBRARY_DIR}/liblldCommon.a LLVM z zstd)
set_target_properties(lld PROPERTIES OUTPUT_NAME ld.lld)

link_debian_archives(lld lldELF)
replace_archive_members(lld lldELF
  lld/ELF/Driver.cpp
  lld/ELF/LinkerScript.cpp
  lld/ELF/ScriptLexer.cpp
  lld/ELF/ScriptParser.cpp
  lld/ELF/Target.cpp)
target_include_directories(lldELFPatched PRIVATE ELF)
set_upstream_options(lldELFPatched)
add_dependencies(lldELFPatched ELFOptionsTableGen)
