#!/bin/sh
# Shows the gate refusing a commit, and accepting its fix, in a scratch repository.
# Usage: demo.sh FOLDER-OF-THE-BINARY
set -eu
PATH="$1:$PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=Demo GIT_AUTHOR_EMAIL=demo@example.com
export GIT_COMMITTER_NAME=Demo GIT_COMMITTER_EMAIL=demo@example.com

show() { printf '\n$ %s\n' "$*"; "$@" 2>&1; }

git init -q -b main
cat > ping.ts <<'CODE'
import { exec } from "node:child_process";

export function ping(host: string) {
  exec(`ping -c 1 ${host}`);
}
CODE
show prevent init
git add -A
git commit -q --no-verify -m "Add a helper"

cat > server.ts <<'CODE'
import express from "express";
import { ping } from "./ping";

express().get("/ping", (req, res) => {
  ping(req.query.host);
  res.end();
});
CODE
git add server.ts
if show git commit -m "Add a route"; then
  echo "the gate let the commit through" >&2
  exit 1
fi

cat > ping.ts <<'CODE'
import { execFile } from "node:child_process";

export function ping(host: string) {
  execFile("ping", ["-c", "1", "--", host]);
}
CODE
git add ping.ts
show git commit -q -m "Add a route that runs no shell"
