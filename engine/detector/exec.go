package detector

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/contract/sarif"
	"prevent/engine/plumbing/process"
)

// execute runs an outside program on the files that it was handed.
func (r *run) execute(j *job) {
	slices.Sort(j.handed)
	if r.NoExec {
		j.fail("not run, because of --no-exec", j.handed...)
		return
	}
	j.contain("", func() error {
		scratch, err := newScratch(r.Snapshot)
		if err != nil {
			return err
		}
		defer scratch.remove()
		command, err := j.command(scratch)
		if err != nil {
			return err
		}
		if j.Scope == scopeRepo {
			root, err := scratch.rootHolding(func(name string) bool { return r.proving || j.watch.Match(name) })
			if err == nil {
				r.call(j, scratch, append(command, root), j.handed)
			}
			return err
		}
		return r.callInParts(j, scratch, command)
	})
}

// callInParts hands over the files in as few calls as the system's limit on arguments allows.
func (r *run) callInParts(j *job, scratch *scratch, command []string) error {
	const pointerAndNUL = 9
	arguments, first, size := slices.Clone(command), 0, 0
	for i, name := range j.handed {
		abs, err := scratch.pathHolding(name)
		if err != nil {
			return err
		}
		if size += len(abs) + pointerAndNUL; size > process.MaxArgumentBytes && i > first {
			r.call(j, scratch, arguments, j.handed[first:i])
			arguments, first, size = slices.Clone(command), i, len(abs)+pointerAndNUL
		}
		arguments = append(arguments, abs)
	}
	r.call(j, scratch, arguments, j.handed[first:])
	return nil
}

// command returns the manifest's exec, with the arguments that name the detector's own files made absolute.
func (d *Detector) command(scratch *scratch) ([]string, error) {
	command := slices.Clone(d.Exec)
	for i, argument := range command {
		for _, base := range []string{d.Dir, "."} {
			name := path.Join(base, filepath.ToSlash(argument))
			if info, err := fs.Stat(d.Origin.Files, name); err != nil || info.IsDir() || filepath.IsAbs(argument) {
				continue
			}
			disk, err := scratch.folderOf(d.Origin)
			if err != nil {
				return nil, err
			}
			command[i] = filepath.Join(disk, name)
			break
		}
	}
	return command, nil
}

func (r *run) call(j *job, scratch *scratch, command, files []string) {
	stdin, _ := json.Marshal(map[string]string{"trigger": r.Trigger, "repo_root": scratch.root})
	ended, err := process.Run(r.ctx, process.Command{Args: command, Dir: scratch.root, Stdin: stdin, Timeout: j.timeLimit()})
	if err != nil {
		j.fail(scratch.hideIn(err.Error()), files...)
		return
	}
	result, err := j.readOutput(ended.Stdout, scratch.root, files)
	if !slices.Contains(j.ExitCodes, ended.Code) {
		// What it printed before it failed still counts.
		j.fail(scratch.hideIn(strings.TrimSuffix(fmt.Sprintf("exited with %d: %s", ended.Code, ended.LastWords), ": ")), files...)
	} else if err != nil {
		j.fail(scratch.hideIn(err.Error()), files...)
	}
	if err == nil {
		r.take(j, scratch, result, files)
	}
}

func (j *job) readOutput(output []byte, dir string, files []string) (contract.Result, error) {
	if j.Output != outputSARIF {
		return contract.Read(output)
	}
	// SARIF has no list of the files read, so a tool that ran is taken to have read them.
	result, err := sarif.Read(output, dir)
	result.Coverage.Scanned = files
	return result, err
}

// take adds a program's result to its job, with paths from the root.
func (r *run) take(j *job, scratch *scratch, result contract.Result, files []string) {
	accounted := map[string]bool{}
	for _, name := range result.Coverage.Scanned {
		if name = scratch.relative(name); name != "." {
			accounted[name] = true
			j.scanned(name)
		}
	}
	for _, gap := range result.Coverage.Unresolved {
		name := scratch.relative(gap.File)
		if name == "" && r.Snapshot.Tree.IsFile(scratch.relative(gap.Reason)) {
			name, gap.Reason = scratch.relative(gap.Reason), "" // a bare path
		}
		accounted[name] = true
		j.gap(name, cmp.Or(scratch.hideIn(gap.Reason), "the detector could not check it"))
	}
	for _, f := range result.Findings {
		f.File, f.Message, f.Symbol = scratch.relative(f.File), scratch.hideIn(f.Message), scratch.hideIn(f.Symbol)
		for i := range f.Trace {
			f.Trace[i].File = scratch.relative(f.Trace[i].File)
		}
		j.add(identified(f, r.Project))
	}
	for _, notice := range result.Notices {
		j.notice(scratch.hideIn(notice))
	}
	switch {
	case result.Status == contract.StatusError:
		j.fail("the detector reported an error", files...)
		return
	case result.Status == contract.StatusDegraded && len(result.Coverage.Unresolved) == 0:
		j.gap("", "the detector reported that it was degraded")
	}
	for _, name := range files {
		if j.Scope == scopeRepo {
			j.scanned(name)
		} else if !accounted[name] {
			j.gap(name, "handed to the detector, but missing from its scanned list")
		}
	}
}
