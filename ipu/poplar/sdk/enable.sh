# shellcheck shell=bash
# Source this in bash or zsh, to build and run Poplar programs.

POPLAR_SDK_ENABLED=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE:-$0}")" >/dev/null && pwd -P)/sdk

if [ ! -d "$POPLAR_SDK_ENABLED/include/poplar" ]; then
  echo "enable.sh cannot tell where it is: source it in bash or zsh, or from its own folder" >&2
  unset POPLAR_SDK_ENABLED
  return 1
fi

case ":$PATH:" in
*":$POPLAR_SDK_ENABLED/bin:"*) ;;
*)
  export PATH="$POPLAR_SDK_ENABLED/bin:$PATH"
  export CPATH="$POPLAR_SDK_ENABLED/include${CPATH:+:$CPATH}"
  export LIBRARY_PATH="$POPLAR_SDK_ENABLED/lib${LIBRARY_PATH:+:$LIBRARY_PATH}"
  export LD_LIBRARY_PATH="$POPLAR_SDK_ENABLED/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
  export CMAKE_PREFIX_PATH="$POPLAR_SDK_ENABLED${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}"
  ;;
esac
export POPLAR_SDK_ENABLED
