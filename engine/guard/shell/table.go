package shell

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"prevent/engine/plumbing/yamlfile"
)

//go:embed programs.yaml
var shippedTable string

// A Table says what programs do with their arguments. The zero value is the
// shipped table. It is not for concurrent use.
//
// Parsing all of the shipped YAML would take half of the guard's time, so a row
// is cut out of the text and parsed when a command first names its program.
type Table struct {
	programs map[string]*Program // nil for a name known to have no row
	types    map[string]words
}

type tableFile struct {
	Version  int              `yaml:"version"`
	Programs []*Program       `yaml:"programs"`
	Types    map[string]words `yaml:"types"` // a search tool's file types, as extensions
}

// Extend adds the rows of a YAML file. A row replaces an earlier one of the same name.
func (t *Table) Extend(name string, data []byte) error {
	var file tableFile
	if err := yamlfile.Read(name, data, &file); err != nil {
		return err
	}
	if file.Version > 1 {
		return fmt.Errorf("%s: version %d needs a newer prevent", name, file.Version)
	}
	for i, p := range file.Programs {
		if p == nil || len(p.Names) == 0 || p.Skip < 0 {
			return fmt.Errorf("%s: program %d needs `names`, and a `skip` that is not negative", name, i+1)
		}
		for _, name := range p.Names {
			t.set(name, p)
		}
	}
	for name, extensions := range file.Types {
		t.fileTypes()[name] = extensions
	}
	return nil
}

func (t *Table) set(name string, p *Program) {
	if t.programs == nil {
		t.programs = map[string]*Program{}
	}
	t.programs[name] = p
}

// find looks a program up, also under a versioned name such as python3.12. It
// returns nil for one that has no row.
func (t *Table) find(name string) *Program {
	if p := t.row(name); p != nil {
		return p
	}
	return t.row(strings.TrimRight(name, "0123456789."))
}

func (t *Table) row(name string) *Program {
	if _, ok := t.programs[name]; !ok {
		t.set(name, shippedRow(name))
	}
	return t.programs[name]
}

const (
	rowStart   = "\n  - "
	typesStart = "\ntypes:"
)

// shippedRow relies on each row's starting with its list of names.
func shippedRow(name string) *Program {
	rows, _, _ := strings.Cut(shippedTable, typesStart)
	for _, row := range strings.Split(rows, rowStart)[1:] {
		_, list, _ := strings.Cut(row, "[")
		list, _, _ = strings.Cut(list, "]")
		if slices.ContainsFunc(strings.Split(list, ","), func(listed string) bool { return strings.Trim(listed, " \r\n\"") == name }) {
			return shippedPart("programs:" + rowStart + row).Programs[0]
		}
	}
	return nil
}

func (t *Table) fileTypes() map[string]words {
	if t.types == nil {
		t.types = shippedPart(shippedTable[strings.Index(shippedTable, typesStart):]).Types
	}
	return t.types
}

func shippedPart(text string) (file tableFile) {
	if err := yamlfile.Read("programs.yaml", []byte(text), &file); err != nil {
		panic(err) // the tests parse every part
	}
	return file
}

// Sweeper reports whether the named program can read a whole tree.
func (t *Table) Sweeper(name string) bool {
	p := t.find(name)
	return p != nil && (p.Sweeps != "" || len(p.Options[roleRecurse]) > 0)
}
