package lockfile

import (
	"strings"

	"github.com/tailscale/hujson"
)

// readBun reads bun.lock: JSON with trailing commas, in which each package is
// an array that starts with "name@version". Its key is only an install path.
func readBun(text string) ([]Package, *Error) {
	var packages []Package
	var hasVersion bool
	r := newJSONReader(withoutExtras(text))
	r.object(func(key string) {
		if key != "packages" {
			hasVersion = hasVersion || key == "lockfileVersion"
			r.skip()
			return
		}
		r.object(func(string) { packages = appendBunEntry(packages, r) })
	})
	if err := r.finish(); err != nil {
		return nil, err
	}
	if !hasVersion {
		return nil, errorAt(1, "no lockfileVersion")
	}
	return packages, nil
}

func appendBunEntry(packages []Package, r *jsonReader) []Package {
	line := r.line()
	r.expect('[')
	name, spec, ok := splitSpec(r.text())
	if !ok && r.err == nil {
		r.err = errorAt(line, "an entry that does not start with name@version")
	}
	for r.until(']') {
		r.skip()
	}
	if IsLocal(spec) {
		return packages
	}
	return append(packages, Package{name, versionIn(spec), line})
}

func refuseBinary(string) ([]Package, *Error) {
	return nil, errorAt(1, "Bun's binary lockfile cannot be read")
}

// withoutExtras blanks comments and trailing commas, and keeps every offset. Text that
// is malformed comes back as it is, for the reader to say where.
func withoutExtras(text string) []byte {
	// The parser recurses without a limit of its own. Go's stack holds this many levels.
	const maxBrackets = 500_000
	if strings.Count(text, "[")+strings.Count(text, "{") <= maxBrackets {
		if data, err := hujson.Standardize([]byte(text + "\n")); err == nil {
			return data
		}
	}
	return []byte(text)
}
