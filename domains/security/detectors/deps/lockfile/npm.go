package lockfile

import (
	"cmp"
	"strings"
)

// readNPM reads package-lock.json. Versions 2 and 3 list "packages" by install
// path; version 1 has only the "dependencies" tree, which version 2 repeats.
func readNPM(text string) ([]Package, *Error) {
	var flat, tree []Package
	var hasFlat, hasVersion bool
	r := newJSONReader([]byte(text))
	r.object(func(key string) {
		switch {
		case key == "packages":
			hasFlat = true
			r.object(func(installPath string) { flat = appendInstalled(flat, r, installPath) })
		case key == "dependencies" && !hasFlat:
			tree = appendTree(tree, r)
		case key == "lockfileVersion":
			hasVersion = true
			if v := r.expect('0'); r.err == nil && v != "1" && v != "2" && v != "3" {
				r.err = errorAt(r.line(), "unknown lockfileVersion %s", v)
			}
		default:
			r.skip()
		}
	})
	switch err := r.finish(); {
	case err != nil:
		return nil, err
	case hasFlat:
		return flat, nil
	case !hasVersion && tree == nil:
		return nil, errorAt(1, "no lockfileVersion")
	}
	return tree, nil
}

func appendInstalled(packages []Package, r *jsonReader, installPath string) []Package {
	const folder = "node_modules/"
	line := r.line()
	var name, version, resolved string
	var link bool
	r.object(func(key string) {
		switch key {
		case "name":
			name = r.text()
		case "version":
			version = r.text()
		case "resolved":
			if r.decoder.PeekKind() != '"' { // some npm releases write false
				r.skip()
				return
			}
			resolved = r.text()
		default:
			link = link || key == "link" && r.decoder.PeekKind() == 't'
			r.skip()
		}
	})
	at := strings.LastIndex(installPath, folder)
	if at < 0 || link || IsLocal(resolved) { // the root, a workspace member or a linked folder
		return packages
	}
	return append(packages, Package{cmp.Or(name, installPath[at+len(folder):]), versionIn(version), line})
}

func appendTree(packages []Package, r *jsonReader) []Package {
	r.object(func(name string) {
		line := r.line()
		r.object(func(key string) {
			switch key {
			case "version":
				spec := r.text()
				if target, ok := strings.CutPrefix(spec, "npm:"); ok {
					name, spec, _ = splitSpec(target)
				}
				if !IsLocal(spec) {
					packages = append(packages, Package{name, versionIn(spec), line})
				}
			case "dependencies":
				packages = appendTree(packages, r)
			default:
				r.skip()
			}
		})
	})
	return packages
}
