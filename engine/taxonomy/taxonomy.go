// Package taxonomy reads a domain's taxonomy.yaml: its classes, and where they
// stand in the CWE Top 25 and OWASP ASVS.
package taxonomy

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"prevent/engine/plumbing/yamlfile"
)

const version = 1

// A Taxonomy is one domain's classes, and the outside lists they are held against.
type Taxonomy struct {
	Version int        `yaml:"version"`
	Classes []Class    `yaml:"classes"`
	Top25   []Weakness `yaml:"top25"`
	ASVS    []Chapter  `yaml:"asvs"`
}

// A Class is a family of bugs, with the weaknesses and chapters it answers for.
type Class struct {
	ID   string   `yaml:"id"`
	Name string   `yaml:"name"`
	CWE  []int    `yaml:"cwe"`
	ASVS []string `yaml:"asvs"`
}

// A Weakness is an entry of the CWE Top 25.
type Weakness struct {
	CWE  int    `yaml:"cwe"`
	Name string `yaml:"name"`
	// Outside says why the weakness does not arise in the languages checked.
	Outside string `yaml:"outside"`
}

// A Chapter is one of OWASP ASVS.
type Chapter struct {
	ID   string `yaml:"id"`
	Name string `yaml:"name"`
}

// Load reads DOMAIN/taxonomy.yaml. A domain without one has an empty taxonomy.
func Load(domains fs.FS, domain string) (Taxonomy, error) {
	name := path.Join(domain, "taxonomy.yaml")
	data, err := fs.ReadFile(domains, name)
	if errors.Is(err, fs.ErrNotExist) {
		return Taxonomy{}, nil
	}
	if err != nil {
		return Taxonomy{}, err
	}
	var t Taxonomy
	if err := yamlfile.Read(name, data, &t); err != nil {
		return Taxonomy{}, err
	}
	if t.Version != version {
		return Taxonomy{}, fmt.Errorf("%s:1: version is %d; this prevent reads version %d", name, t.Version, version)
	}
	return t, nil
}
