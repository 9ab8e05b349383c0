# The builds of scripts/fuzz and scripts/tsan, which leave out Clang and LLDB.

set(COLOSSUS_SANITIZE "" CACHE STRING "fuzzer, thread, or nothing")
set(sanitizer_options -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
if(COLOSSUS_SANITIZE STREQUAL "fuzzer")
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr,function)
  list(APPEND sanitizer_options
    -fsanitize=fuzzer-no-link -fno-sanitize-recover=all)
elseif(COLOSSUS_SANITIZE STREQUAL "thread")
  set(sanitizers -fsanitize=thread)
  # The tests take less time than the optimiser would.
  list(APPEND sanitizer_options -O0)
elseif(COLOSSUS_SANITIZE)
  message(FATAL_ERROR "COLOSSUS_SANITIZE must be fuzzer, thread or empty.")
endif()

# Instruments the folders that are added from now on. Of LLVM, only our
# assembler is, so the rest comes from the cache of the ordinary build.
macro(start_sanitizing)
  add_compile_options(${sanitizers} ${sanitizer_options})
  add_link_options(${sanitizers})
  if(COLOSSUS_SANITIZE STREQUAL "fuzzer")
    foreach(target LLVMColossusMC ColossusMCPrecompiled)
      target_compile_options(${target} PRIVATE
        ${sanitizers} ${sanitizer_options})
    endforeach()
    # The program brings the sanitizers' runtime.
    target_link_options(LLVM-colossus PRIVATE LINKER:-z,undefs)
  endif()
endmacro()
