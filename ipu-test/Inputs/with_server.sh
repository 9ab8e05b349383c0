#!/bin/bash
# Runs a command while IPU_SERVER names a server on loopback, which ends with it.
set -eu
exec 3< <(exec setpriv --pdeathsig TERM ipu-server --listen 127.0.0.1:0 </dev/null)
read -r _ _ IPU_SERVER <&3
export IPU_SERVER
"$@" 3<&-
