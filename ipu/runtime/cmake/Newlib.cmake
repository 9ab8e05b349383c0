# newlib's C and maths libraries, from Debian's newlib-source. include/newlib.h
# holds the configuration. The lists below serve newlib 3.3 and 4.5 alike, so
# some name files that only one has.

file(GLOB tarball /usr/src/newlib/newlib-*.tar.xz)
if(NOT tarball MATCHES "newlib-(([0-9]+)\\.([0-9]+)\\.([0-9]+))")
  message(FATAL_ERROR "/usr/src/newlib has no source; install newlib-source.")
endif()
set(version ${CMAKE_MATCH_1})
file(CONFIGURE OUTPUT ${SYSROOT}/include/_newlib_version.h CONTENT [[
#define _NEWLIB_VERSION "${version}"
#define __NEWLIB__ ${CMAKE_MATCH_2}
#define __NEWLIB_MINOR__ ${CMAKE_MATCH_3}
#define __NEWLIB_PATCHLEVEL__ ${CMAKE_MATCH_4}
]])
set(newlib ${CMAKE_CURRENT_BINARY_DIR}/newlib-${version})
set(patch ${here}/libc/scan-hex-floats.patch)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patch})
if(${patch} IS_NEWER_THAN ${newlib}/patched)
  file(REMOVE_RECURSE ${newlib})
  file(ARCHIVE_EXTRACT INPUT ${tarball} DESTINATION ${newlib}.partial
    PATTERNS "*/newlib/libc/*" "*/newlib/libm/*")
  file(GLOB top ${newlib}.partial/*/newlib)
  file(RENAME ${top} ${newlib})
  file(REMOVE_RECURSE ${newlib}.partial)
  execute_process(COMMAND patch -fsp1 -F0 -d ${newlib} -i ${patch}
    COMMAND_ERROR_IS_FATAL ANY)
  file(TOUCH ${newlib}/patched)
endif()

# Left out are the headers that we or Clang replace, and those of what a tile
# lacks, so that asking for one is an error at its #include.
set(absent "newlib|_newlib_version|machine/(ieeefp|time)|sys/fenv"
  "complex|stdatomic|tgmath"
  "argz|dirent|envz|fnmatch|ftw|glob|grp|iconv|ndbm"
  "pthread|pwd|regex|spawn|threads")
list(JOIN absent "|" absent)
file(COPY ${newlib}/libc/include DESTINATION ${SYSROOT}
  REGEX "/libc/include/(${absent})\\.h$" EXCLUDE)
# newlib has all the long double functions, but declares some only for Cygwin.
file(READ ${newlib}/libc/include/complex.h text)
string(REPLACE "defined(__CYGWIN__)" "defined(__IPU__)" text "${text}")
file(CONFIGURE OUTPUT ${SYSROOT}/include/complex.h CONTENT "${text}" @ONLY)

set(newlib_flags -std=gnu11 -w -Wno-implicit-function-declaration
  -fno-strict-aliasing -D_COMPILING_NEWLIB -D_LIBC -iquote${here})

# add_newlib_folder(library folder [FLAGS flag...] [EXCEPT regex...])
function(add_newlib_folder library folder)
  cmake_parse_arguments(ARG "" "" "FLAGS;EXCEPT" ${ARGN})
  set(folder ${newlib}/lib${library}/${folder})
  select_sources(sources ${folder} EXCEPT ${ARG_EXCEPT})
  add_tile_objects(${library} SOURCES ${sources}
    FLAGS ${newlib_flags} -I${folder} -Os ${ARG_FLAGS})
endfunction()

# add_newlib_variant(object source flag...) is for a file that needs flags of its
# own, such as those that hold several functions and choose one by a macro.
function(add_newlib_variant object source)
  add_tile_objects(c AS ${object} SOURCES ${newlib}/libc/${source}.c
    FLAGS ${newlib_flags} -Os ${ARGN})
endfunction()

# What follows is all of C17 and the commoner extensions. It leaves out what
# needs an operating system or a locale, and what ipu/runtime/libc replaces.
add_newlib_folder(c ctype EXCEPT "is[^w].*_l" "to[^w].*_l")
add_newlib_folder(c errno)
add_newlib_folder(c locale EXCEPT ".+locale" "l[cm].*" nl_langinfo
  getlocalename_l)
add_newlib_folder(c misc EXCEPT __dprintf lock unctrl)
add_newlib_folder(c search EXCEPT "h.*" "t.*" ndbm bsd_qsort_r)
add_newlib_folder(c signal EXCEPT psignal sig2str)
add_newlib_folder(c ssp EXCEPT chk_fail stack_protector)
add_newlib_folder(c stdio EXCEPT vfprintf "nano-.*" ".*_u" "v?(as|asn|d)iprintf"
  "v?iscanf" fiscanf vsiscanf findfp "(get|put)w" getdelim getline fcloseall
  funopen fpurge fsetlocking stdio_ext "(svf|vfi).*")
add_newlib_folder(c stdlib EXCEPT abort assert "arc4.*" "__(adjust|exp10|ten_mu)"
  ".*mallocr" mlock dtoastub ecvtbuf efgcvt eprintf exit getsubopt rpmatch
  "(a64l|l64a)" "(strtodg|strtorx|ldtoa)" mprec mtrim valloc "gdtoa-(.misc|.dtoa)"
  "(c|re|v|pv)allocr" "c?freer" "(malign|mallinfo|mallopt|mallstats|msize)r")
# -Os would copy byte by byte, and each byte stored is a call.
add_newlib_folder(c string FLAGS -O2 EXCEPT "timingsafe.*" ".*cmp_l" ".*(coll|xfrm)_l"
  "wc(s)?width" gnu_basename strverscmp)
add_newlib_folder(c syscalls EXCEPT
  "sys(execve|fcntl|fork|getentropy|isatty|link|sbrk|wait)")
add_newlib_folder(c time FLAGS -Dsniprintf=snprintf -Dsiprintf=sprintf
  EXCEPT strptime)
add_newlib_variant(impure reent/impure)
add_newlib_variant(mprec stdlib/mprec -D_calloc_r=__ipu_calloc_or_reserve)
# -fcommon lets libc/reent.c define the standard streams.
add_newlib_variant(findfp stdio/findfp -D__sinit=__newlib_sinit -fcommon)

# Only the multibyte build of it knows %ls.
add_newlib_variant(vfprintf stdio/vfprintf -D_MB_CAPABLE)
add_newlib_variant(svfscanf stdio/vfscanf -DSTRING_ONLY)
foreach(family printf scanf)
  add_newlib_variant(svfw${family} stdio/vfw${family} -DSTRING_ONLY)
  add_newlib_variant(vfi${family} stdio/vf${family} -DINTEGER_ONLY)
  add_newlib_variant(svfi${family} stdio/vf${family} -DINTEGER_ONLY -DSTRING_ONLY)
endforeach()
set(malloc stdlib/_mallocr)
if(NOT EXISTS ${newlib}/libc/${malloc}.c)
  set(malloc stdlib/mallocr)
endif()
foreach(part MALLOC FREE REALLOC MEMALIGN MALLINFO MALLOC_STATS
             MALLOC_USABLE_SIZE MALLOPT)
  string(TOLOWER ${part}_r object)
  add_newlib_variant(${object} ${malloc}
    -DINTERNAL_NEWLIB -DSMALL_MEMORY -DDEFINE_${part})
endforeach()
add_tile_archive(c)

# _IEEE_LIBM reports errors by NaN and infinity, as the instructions do.
set(math -D_IEEE_LIBM -ffp-contract=off -I${newlib}/libm/common)
# The exceptions are those that we correct, and the newer functions, which
# machine/ieeefp.h turns off.
add_newlib_folder(m common FLAGS ${math} EXCEPT "(sf_)?(exp|log|pow)2?" ".*_data"
  "(sin|cos|sincos)f" isgreater "sf?_(fdim|fma)")
add_newlib_folder(m complex FLAGS ${math})
add_newlib_folder(m math FLAGS ${math} EXCEPT "[ew]f?_tgamma")
add_tile_archive(m)
