package deps

import (
	"encoding/json"
	"path"
	"slices"

	"prevent/domains/security/detectors/deps/lockfile"
	"prevent/engine/plumbing/textfile"
)

const unknownKind = "this kind of lockfile is not read, so its packages were not matched against advisories"

// lockfiles returns those among the triggering files, and those that pin a
// triggering package.json. One that nothing pins is a gap, and so is a lockfile of another kind.
func (r *run) lockfiles() []string {
	var files []string
	for _, file := range r.Files {
		if !r.Snapshot.Tree.IsFile(file) {
			continue
		}
		if lockfile.Manager(file) != "" && !r.superseded(file) {
			files = append(files, file)
			continue
		}
		pinning := r.nearestLockfiles(path.Dir(file))
		switch isUnknown := path.Base(file) != "package.json" && !r.superseded(file); {
		case isUnknown && pinning == nil:
			r.Gap(file, unknownKind)
		case isUnknown: // beside one of ours, it is another language's or another tool's
			r.Notice(file + ": " + unknownKind)
		case pinning == nil && r.wantsPackages(file):
			r.Gap(file, "no lockfile pins its dependencies; run your package manager's install and commit the lockfile")
		default:
			r.Scanned(file)
			files = append(files, pinning...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// superseded reports whether file is Bun's binary lockfile beside the text one, which Bun prefers.
func (r *run) superseded(file string) bool {
	return path.Base(file) == "bun.lockb" && r.Snapshot.Tree.IsFile(path.Join(path.Dir(file), "bun.lock"))
}

func (r *run) nearestLockfiles(dir string) []string {
	files := r.lockfilesIn(dir)
	if r.Snapshot.Tree.IsFile(path.Join(dir, "rush.json")) {
		files = append(files, r.lockfilesIn(path.Join(dir, "common/config/rush"))...)
		subspaces, _ := r.Snapshot.Tree.List(path.Join(dir, "common/config/subspaces")) // most have none
		for _, subspace := range subspaces {
			files = append(files, r.lockfilesIn(path.Join(dir, "common/config/subspaces", subspace.Name))...)
		}
	}
	if files == nil && dir != "." {
		return r.nearestLockfiles(path.Dir(dir))
	}
	return files
}

func (r *run) lockfilesIn(dir string) (files []string) {
	entries, _ := r.Snapshot.Tree.List(dir) // a folder that cannot be listed has none
	for _, entry := range entries {
		if file := path.Join(dir, entry.Name); lockfile.Manager(file) != "" && !r.superseded(file) {
			files = append(files, file)
		}
	}
	return files
}

// wantsPackages reports whether a package.json installs anything from outside
// the repository. One that cannot be read may.
func (r *run) wantsPackages(file string) bool {
	var manifest struct{ Dependencies, DevDependencies, OptionalDependencies map[string]string }
	data, err := r.Snapshot.Tree.ReadFile(file)
	if err != nil || json.Unmarshal([]byte(textfile.Decode(data)), &manifest) != nil {
		return true
	}
	for _, group := range []map[string]string{manifest.Dependencies, manifest.DevDependencies, manifest.OptionalDependencies} {
		for _, spec := range group {
			if !lockfile.IsLocal(spec) {
				return true
			}
		}
	}
	return false
}
