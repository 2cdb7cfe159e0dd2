#!/bin/sh
# Usage: exits.sh STATUS COMMAND...
# Succeeds only if the command ends with that status.
expected=$1
shift
"$@"
status=$?
if [ "$status" -ne "$expected" ]; then
  echo "exit status $status, expected $expected" >&2
  exit 1
fi
