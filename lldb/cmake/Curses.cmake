# Turns on the command `gui`. LLDB's own option would do so in Host/Config.h,
# which nearly every file includes, though only these three test it.
find_package(Curses REQUIRED)
find_library(PANEL_LIBRARY panel REQUIRED)
target_link_libraries(lldbCore PRIVATE ${PANEL_LIBRARY} ${CURSES_LIBRARIES})

set(header ${CMAKE_CURRENT_BINARY_DIR}/EnableCurses.h)
file(CONFIGURE OUTPUT ${header} CONTENT [[
#include "lldb/Host/Config.h"
#undef LLDB_ENABLE_CURSES
#define LLDB_ENABLE_CURSES 1
]])
set(source ${UPSTREAM}/lldb/source)
set_source_files_properties(
  ${source}/API/SBDebugger.cpp
  ${source}/Commands/CommandObjectGUI.cpp
  ${source}/Core/IOHandlerCursesGUI.cpp
  TARGET_DIRECTORY liblldb lldbCommands lldbCore
  PROPERTIES COMPILE_OPTIONS "-include;${header}")
