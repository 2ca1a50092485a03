package deps

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"prevent/domains/security/detectors/deps/advisory"
	"prevent/domains/security/detectors/deps/lockfile"
	"prevent/engine/plumbing/process"
)

const auditTimeout = time.Minute

// covers reports whether a lockfile's advisories come from an audit. Yarn and
// Bun print other reports, so their lockfiles stay with the index.
func (a auditOptions) covers(file string) bool {
	switch manager := lockfile.Manager(file); {
	case manager != "npm" && manager != "pnpm":
		return false
	case a.Lockfile != "":
		return file == path.Clean(a.Lockfile) && (a.Run || a.File != "")
	}
	return a.Run || a.File != "" && path.Dir(file) == "."
}

// audited returns the advisories of a report. They are matched against the
// judged lockfile like any others, so a version that has been fixed since is not flagged.
func (r *run) audited(file string) (advisory.Source, error) {
	obtain := r.readAudit
	if r.Audit.Run {
		obtain = r.runAudit
	}
	audit, err := obtain(file)
	if err != nil {
		return nil, err
	}
	if audit.Audited == 0 {
		return nil, errors.New("the audit covers no package at all, so it is not of this lockfile")
	}
	return audit.Advisories, nil
}

// readAudit reads from disk, since a report is made for one run and is not committed.
func (r *run) readAudit(file string) (advisory.Audit, error) {
	name := r.Audit.File
	if !filepath.IsAbs(name) {
		name = filepath.Join(r.Snapshot.Root, name)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return advisory.Audit{}, fmt.Errorf("cannot read %[1]s; run `%[2]s audit --json > %[1]s`", r.Audit.File, lockfile.Manager(file))
	}
	audit, err := advisory.ParseAudit(r.Audit.File, data)
	if err == nil && audit.Unproven && !r.Audit.TrustEmpty {
		err = fmt.Errorf("%s is empty, as npm's report also is when npm is offline; use audit.run, or set audit.trust_empty if npm was online", r.Audit.File)
	}
	r.Notice("advisories from " + r.Audit.File)
	return audit, err
}

func (r *run) runAudit(file string) (advisory.Audit, error) {
	manager := lockfile.Manager(file)
	if r.NoExec {
		return advisory.Audit{}, fmt.Errorf("%s audit was not run, because of --no-exec", manager)
	}
	dir, err := os.MkdirTemp("", "prevent-audit-")
	if err != nil {
		return advisory.Audit{}, err
	}
	defer os.RemoveAll(dir)
	if err := r.copyProject(file, dir); err != nil {
		return advisory.Audit{}, err
	}
	// Without retries, an unreachable registry fails at once and not after a minute.
	args := []string{"pnpm", "audit", "--json", "--config.fetch-retries=0"}
	if manager == "npm" {
		args = []string{"npm", "audit", "--json", "--fetch-retries=0", "--package-lock-only", "--audit=true", "--include=dev", "--include=optional", "--include=peer"}
	}
	output, err := r.output(dir, args...)
	if err != nil {
		return advisory.Audit{}, err
	}
	audit, err := advisory.ParseAudit(manager+" audit", output)
	if err == nil && audit.Unproven {
		err = r.checkOnline(dir)
	}
	r.Notice("advisories from " + manager + " audit")
	return audit, err
}

func (r *run) checkOnline(dir string) error {
	offline, err := r.output(dir, "npm", "config", "get", "offline")
	if err == nil && strings.TrimSpace(string(offline)) != "false" {
		return errors.New("npm is set to offline, so its audit asked nobody; unset that, or use `prevent advisories update` in place of audit.run")
	}
	return err
}

// output ignores the exit code, which is 1 for findings and failures alike.
func (r *run) output(dir string, args ...string) ([]byte, error) {
	ended, err := process.Run(r.Context, process.Command{Args: args, Dir: dir, Timeout: auditTimeout})
	if err == nil && len(bytes.TrimSpace(ended.Stdout)) == 0 {
		err = fmt.Errorf("%s %s printed nothing and exited with %d", args[0], args[1], ended.Code)
	}
	return ended.Stdout, err
}

// copyProject puts the judged lockfile in dir, with its package.json and the
// work tree's .npmrc, which names the registry and is often not committed.
func (r *run) copyProject(file, dir string) error {
	folder := path.Dir(file)
	for _, name := range []string{path.Base(file), "package.json", ".npmrc"} {
		data, err := r.Snapshot.Tree.ReadFile(path.Join(folder, name))
		if name == ".npmrc" {
			data, err = os.ReadFile(filepath.Join(r.Snapshot.Root, folder, name))
		}
		if errors.Is(err, os.ErrNotExist) {
			continue
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), data, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
