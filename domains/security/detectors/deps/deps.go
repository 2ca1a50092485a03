// Package deps is the detector that matches lockfiles against advisories.
package deps

import (
	"fmt"
	"io/fs"

	"prevent/domains/security/detectors/deps/advisory"
	"prevent/domains/security/detectors/deps/lockfile"
	"prevent/engine/detector"
)

// New returns the detector's check.
func New(d *detector.Detector) (detector.Check, error) {
	opts := options{MaxAgeDays: DefaultMaxAgeDays}
	if err := d.DecodeOptions(&opts); err != nil {
		return nil, err
	}
	return func(pass *detector.Pass) error {
		r := run{Pass: pass, options: opts, folder: d.Folder}
		defer r.close()
		for _, file := range r.lockfiles() {
			r.judge(file)
		}
		return nil
	}, nil
}

// A run is one pass of the detector, with the index once it has been opened.
type run struct {
	*detector.Pass
	options
	folder fs.FS
	index  *advisory.Index
}

func (r *run) judge(file string) {
	packages, err := r.read(file)
	if err != nil {
		r.Gap(file, err.Error())
		return
	}
	if len(packages) > 0 {
		if err := r.match(file, packages); err != nil {
			r.Gap(file, err.Error())
			return
		}
	}
	r.Scanned(file)
}

func (r *run) read(file string) ([]lockfile.Package, error) {
	data, err := r.Snapshot.Tree.ReadFile(file)
	if err != nil {
		return nil, err
	}
	packages, err := lockfile.Read(file, data)
	if err != nil {
		return nil, fmt.Errorf("%w; run `%s`", err, lockfile.RewriteCommand(file))
	}
	return packages, nil
}

func (r *run) match(file string, packages []lockfile.Package) error {
	source, err := r.sourceFor(file)
	if err != nil {
		return err
	}
	for _, p := range packages {
		advisories, err := source.Lookup(p.Name)
		switch {
		case err != nil:
			return mendedByUpdate(err)
		case len(advisories) == 0:
		case p.Version == "":
			r.Gap(file, fmt.Sprintf("%s has advisories, but comes from git or a URL with no version to match them against", p.Name))
		default:
			for _, finding := range findings(p, advisories, r.Waivers) {
				finding.File = file
				r.Add(finding)
			}
		}
	}
	return nil
}
