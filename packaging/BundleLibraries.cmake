# The shared libraries that the programs and Python need.

list_binaries(binaries ${toolchain})
list(APPEND binaries ${python_binaries})
# glibc and MPI are those of the system that runs the tree.
file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${binaries}
  RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|mvec|resolv)\\.so" "^libmpi")

# A process can have only one C++ runtime, and a user's code may need a newer one
# than ours. So ours is used only on a system that has none. The other libraries
# are renamed, so that a user's program or MPI never gets one in place of its own.
foreach(library ${libraries})
  cmake_path(GET library FILENAME name)
  cmake_path(IS_PREFIX root ${library} is_ours)
  if(name MATCHES "^lib(stdc\\+\\+|gcc_s)\\.so")
    bundle(${library} ${toolchain}/lib/fallback/${name})
  elseif(NOT is_ours)
    string(REPLACE ".so" "-colossus.so" new_name ${name})
    set(copy ${toolchain}/lib/${new_name})
    bundle(${library} ${copy})
    run(${PATCHELF} --set-soname ${new_name} ${copy})
    list(APPEND renamings --replace-needed ${name} ${new_name})
    list(APPEND binaries ${copy})
  endif()
endforeach()

foreach(binary ${binaries})
  run(${PATCHELF} --print-rpath ${binary})
  if(output MATCHES "^\\$ORIGIN")
    string(REPLACE ":" ";" folders ${output})
  else()
    cmake_path(GET binary PARENT_PATH folder)
    file(RELATIVE_PATH path ${folder} ${toolchain}/lib)
    set(folders $ORIGIN/${path})
  endif()
  list(TRANSFORM folders APPEND /fallback OUTPUT_VARIABLE fallbacks)
  # To the loader, /usr/$LIB is the system's own folder of libraries.
  string(JOIN : search_path ${folders} /usr/$LIB ${fallbacks})
  # patchelf can corrupt a file if it makes both changes at once.
  run(${PATCHELF} ${renamings} ${binary})
  run(${PATCHELF} --set-rpath ${search_path} ${binary})
endforeach()
