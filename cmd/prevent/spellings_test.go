package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// guardSpellings are ways to put a test before some WORK. BAD is true for a value that must be refused.
var guardSpellings = []struct {
	name, code string
	protects   bool
}{
	{"return", "if (BAD) return; WORK", true},
	{"helper that never returns", "if (BAD) refuse(); WORK", true},
	{"assert", "assert(!(BAD)); WORK", true},
	{"Next's notFound", "if (BAD) notFound(); WORK", true},
	{"SvelteKit's error", "if (BAD) error(400); WORK", true},
	{"end of the process", "if (BAD) process.exit(1); WORK", true},
	{"work in the other branch", "if (BAD) { console.warn(1); } else { WORK }", true},
	{"named condition", "const bad = BAD; if (bad) throw new Error(); WORK", true},
	{"one try around both", "try { if (BAD) throw new Error(); WORK } catch {}", true},
	{"refusal after &&", "(BAD) && refuse(); WORK", true},
	{"Boolean", "if (Boolean(BAD)) return; WORK", true},
	{"compared with true", "if (true === (BAD)) return; WORK", true},
	{"none", "WORK", false},
	{"only logs", "if (BAD) console.warn(1); WORK", false},
	{"inverted", "if (!(BAD)) throw new Error(); WORK", false},
	{"swallowed", "try { if (BAD) throw new Error(); } catch {} WORK", false},
	{"too late", "WORK if (BAD) throw new Error();", false},
}

// guardClients are the analyses that ask what was tested before a place. Each has a file, named for its detector.
var guardClients = []struct{ detector, around, bad, work string }{
	{"shell-injection", `express().get("/", (req, res) => { const name = req.query.name; %s });`, `!/^\w+$/.test(name)`, `execSync("ls " + name);`},
	{"deep-assign", `export function merge(into, from) { for (const key in from) { %s } }`,
		`key === "__proto__" || key === "constructor"`, `if (from[key] instanceof Object) merge(into[key], from[key]); else into[key] = from[key];`},
	{"unguarded", `export function drop(user) { %s }`, `!authorize(user)`, `db.note.delete(user.note);`},
	{"locks", `export function remove(user, note) { %s }`, `note.ownerId !== user.id`, `db.notes.remove(note.id);`},
}

const spellingsPrelude = `import assert from "node:assert";
import { execSync } from "node:child_process";
import { error } from "@sveltejs/kit";
import express from "express";
import { notFound } from "next/navigation";
function refuse(): never { throw new Error(); }
`

// TestGuardSpellings runs one table of guards against flows, deep-assign, guarded_by and locks.
func TestGuardSpellings(t *testing.T) {
	script := "repo\nspell 'WORK'\ncommit bug\nspell 'if (BAD) throw new Error(); WORK'\ncommit fix\nexec prevent learn HEAD --yes\ncommit learned\n"
	for _, spelling := range guardSpellings {
		script += fmt.Sprintf("# %s\nspell '%s'\n", spelling.name, spelling.code)
		status, negation := 1, ""
		if spelling.protects {
			status, negation = 0, "! "
		}
		script += fmt.Sprintf("exits %d prevent check --all --verbose\n", status)
		for _, client := range guardClients {
			script += fmt.Sprintf("%sstdout '^(WARN|BLOCK) %s\\.ts:.*\\[%[2]s,'\n", negation, client.detector)
		}
	}
	script += `-- package.json --
{"private": true}
-- .prevent/domains/security/detectors/unguarded/detector.yaml --
{id: unguarded, class: S2, message: unguarded, rule: {pattern: db.note.delete($_), not: {guarded_by: authorize($_)}}}
`
	params := scriptParams("")
	params.Files = []string{filepath.Join(t.TempDir(), "spellings.txtar")}
	if err := os.WriteFile(params.Files[0], []byte(script), 0o644); err != nil {
		t.Fatal(err)
	}
	params.Cmds["spell"] = func(ts *testscript.TestScript, _ bool, args []string) {
		for _, client := range guardClients {
			guarded := strings.NewReplacer("BAD", client.bad, "WORK", client.work).Replace(args[0])
			ts.Check(os.WriteFile(ts.MkAbs(client.detector+".ts"), fmt.Appendf([]byte(spellingsPrelude), client.around+"\n", guarded), 0o644))
		}
	}
	params.ContinueOnError = true
	testscript.Run(t, params)
}
