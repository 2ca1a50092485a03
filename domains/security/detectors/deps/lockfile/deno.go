package lockfile

import "strings"

// readDeno reads the npm packages of deno.lock. They are the keys of "npm", which
// version 3 holds under "packages", and under which version 2 has "packages".
func readDeno(text string) ([]Package, *Error) {
	var (
		packages   []Package
		hasVersion bool
		inNPM      func(key string)
	)
	r := newJSONReader([]byte(text))
	inNPM = func(key string) {
		if key == "packages" {
			r.object(inNPM)
			return
		}
		if name, spec, ok := splitSpec(key); ok {
			version, _, _ := strings.Cut(spec, "_") // its peers follow
			packages = append(packages, Package{name, versionIn(version), r.line()})
		}
		r.skip()
	}
	section := func(key string) {
		if key == "npm" {
			r.object(inNPM)
		} else {
			r.skip()
		}
	}
	r.object(func(key string) {
		switch key {
		case "version":
			hasVersion = true
			if v := r.text(); r.err == nil && (len(v) != 1 || v < "2" || v > "5") {
				r.err = errorAt(r.line(), "unknown version %s", v)
			}
		case "packages":
			r.object(section)
		default:
			section(key)
		}
	})
	if err := r.finish(); err != nil {
		return nil, err
	}
	if !hasVersion {
		return nil, errorAt(1, "no version")
	}
	return packages, nil
}
