#!/bin/sh
# usage: isolated.sh EMPTY_FOLDER FOLDER_TO_KEEP... -- COMMAND...
# Runs COMMAND as the first process of new mount and process namespaces, so that nothing that it starts outlives it.
set -e
start=$PWD
empty=$1
shift

# Hosts also read the machine's own settings, and look for their daemons in /tmp, whatever HOME and TMPDIR say.
for folder in /etc/claude-code /etc/codex /etc/gemini-cli /etc/github-copilot /etc/opencode; do
  if [ -d "$folder" ]; then mount -t tmpfs none "$folder"; fi
done
mount -t tmpfs none "$empty"
while [ "$1" != -- ]; do
  case $1 in /tmp/*) mkdir -p "$empty/${1#/tmp/}" && mount --bind "$1" "$empty/${1#/tmp/}" ;; esac
  shift
done
shift
mount --no-mtab --move "$empty" /tmp
cd "$start"

status=0
"$@" || status=$?
# OpenCode exits before its last hook ends.
sleep "${AMK_TEST_LINGER:-0}"
while grep -aqs 'hoo[k].opencode' /proc/[0-9]*/cmdline; do sleep 0.2; done
exit $status
