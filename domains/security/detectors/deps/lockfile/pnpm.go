package lockfile

import "strings"

// pnpmReader follows pnpm-lock.yaml by indentation. A YAML library would take
// longer over a large lockfile than the whole of a commit may.
type pnpmReader struct {
	packages []Package
	read     bool // some document has declared its version

	// The current document. pnpm 11 and later may write two.
	version     string
	section     string // the last top-level key
	wanted      int    // line of a dependency that "packages" must pin
	pinned      bool
	entryIndent int
	fieldIndent int
	entry       *Package // nil inside the entry of a local folder
}

func readPNPM(text string) ([]Package, *Error) {
	var r pnpmReader
	for l := range lines(text) {
		if err := r.take(l); err != nil {
			return nil, err
		}
	}
	if err := r.endDocument(); err != nil {
		return nil, err
	}
	if !r.read {
		return nil, errorAt(1, "no lockfileVersion")
	}
	return r.packages, nil
}

func (r *pnpmReader) take(l line) *Error {
	if l.indent == 0 {
		return r.topLevel(l)
	}
	switch r.section {
	case "packages":
		return r.inPackages(l)
	case "importers", "dependencies", "devDependencies", "optionalDependencies":
		if key, value, _ := l.field(); key == "version" && versionIn(value) != "" {
			r.wanted = l.number
		}
	}
	return nil
}

func (r *pnpmReader) topLevel(l line) *Error {
	if text := scalar(l.text); text == "---" || text == "..." {
		return r.endDocument()
	}
	key, value, ok := l.field()
	if !ok || strings.ContainsAny(key, " {[") {
		return l.unexpected("pnpm")
	}
	r.section = key
	switch {
	case key == "lockfileVersion":
		r.version, _, _ = strings.Cut(value, ".")
		r.read = true
		if r.version != "5" && r.version != "6" && r.version != "7" && r.version != "9" {
			return errorAt(l.number, "unknown lockfileVersion %q", value)
		}
	case key == "packages" && value != "" && value != "{}":
		return errorAt(l.number, "packages is not a mapping with one entry to a line")
	}
	return nil
}

func (r *pnpmReader) endDocument() *Error {
	if r.wanted != 0 && !r.pinned {
		return errorAt(r.wanted, "a dependency, but no packages: the file is cut short")
	}
	*r = pnpmReader{packages: r.packages, read: r.read}
	return nil
}

func (r *pnpmReader) inPackages(l line) *Error {
	if r.entryIndent == 0 {
		r.entryIndent = l.indent
	}
	if l.indent <= r.entryIndent {
		return r.startEntry(l)
	}
	if r.fieldIndent == 0 {
		r.fieldIndent = l.indent
	}
	if l.indent != r.fieldIndent || r.entry == nil {
		return nil
	}
	// These two are written only where the key does not hold them.
	switch key, value, _ := l.field(); {
	case key == "name" && value != "":
		r.entry.Name = value
	case key == "version":
		r.entry.Version = versionIn(value)
	}
	return nil
}

func (r *pnpmReader) startEntry(l line) *Error {
	// YAML writes a very long key as "? key", and its value after ": ".
	if strings.HasPrefix(l.text, ": ") {
		return nil
	}
	key, _, ok := l.field()
	if long, isLong := strings.CutPrefix(l.text, "? "); isLong {
		key, ok = scalar(long), true
	}
	name, spec := r.splitKey(key)
	if !ok || name == "" || l.indent != r.entryIndent {
		return l.unexpected("pnpm")
	}
	r.pinned, r.fieldIndent, r.entry = true, 0, nil
	if !IsLocal(key) && !IsLocal(spec) {
		r.packages = append(r.packages, Package{name, versionIn(spec), l.number})
		r.entry = &r.packages[len(r.packages)-1]
	}
	return nil
}

// splitKey reads "name@1.0.0" (version 9), "/name@1.0.0(peer@2.0.0)" (6) and
// "/name/1.0.0_peer@2.0.0" (5).
func (r *pnpmReader) splitKey(key string) (name, spec string) {
	key = strings.TrimPrefix(key, "/")
	if slash := strings.LastIndexByte(key, '/'); r.version == "5" && slash > 0 {
		spec, _, _ = strings.Cut(key[slash+1:], "_")
		return key[:slash], spec
	}
	key, _, _ = strings.Cut(key, "(")
	name, spec, _ = splitSpec(key)
	return name, spec
}
