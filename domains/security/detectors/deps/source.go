package deps

import (
	"fmt"
	"io/fs"
	"time"

	"prevent/domains/security/detectors/deps/advisory"
)

// sourceFor returns the advisories that a lockfile is matched against.
func (r *run) sourceFor(file string) (advisory.Source, error) {
	switch {
	case r.Proving: // cells must not depend on what this machine has downloaded
		records, err := fs.Sub(r.folder, "advisories")
		if err != nil {
			return nil, err
		}
		return advisory.Load(r.Context, records)
	case r.Audit.covers(file):
		return r.audited(file)
	}
	if err := r.openIndex(); err != nil {
		return nil, mendedByUpdate(err)
	}
	// Old data still knows old vulnerabilities, so it is used as well as reported.
	if err := r.index.CheckAge(r.Today, r.MaxAgeDays); err != nil {
		r.Gap(file, mendedByUpdate(err).Error())
	}
	return r.index, nil
}

func (r *run) openIndex() error {
	if r.index != nil {
		return nil
	}
	path, err := advisory.IndexPath()
	if err != nil {
		return err
	}
	if r.index, err = advisory.Open(path); err != nil {
		return err
	}
	r.Notice("advisory data of " + r.index.Date.Format(time.DateOnly))
	return nil
}

func (r *run) close() {
	if r.index != nil {
		_ = r.index.Close() // it was only read
	}
}

func mendedByUpdate(err error) error {
	return fmt.Errorf("%w; run `prevent advisories update`", err)
}
