add_custom_command(OUTPUT Instructions.inc Registers.inc Syntax.inc
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tables/emit_cpp.py .
  DEPENDS tables/emit_cpp.py tables/tables.py
          tables/instructions.tsv tables/registers.tsv
  COMMENT "Generating the instruction and register tables")

add_ipu_library(IPUArch
  Architecture.cpp
  Instructions.cpp
  Instructions.inc
  Machine.cpp
  Registers.cpp
  Registers.inc
  SocRegisters.cpp
  Syntax.cpp
  Syntax.inc
  LINK_LIBS IPUSupport)
