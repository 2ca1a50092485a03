package headers

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"prevent/engine/code"
	"prevent/engine/plumbing/glob"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// Suggest picks from paths the files that configure response headers, or are
// where a framework expects them, for a repository to name in scope_globs.
func Suggest(files fs.FS, paths []string) []string {
	k, err := loadKnowledge()
	if err != nil {
		return nil
	}
	likely, possible, never := glob.Compile(k.Suggest.Likely), glob.Compile(k.Suggest.Possible), glob.Compile(k.Suggest.Never)
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return never.Match(name) || !likely.Match(name) && (!possible.Match(name) || !k.setsAny(files, name))
	})
}

func (k *knowledge) setsAny(files fs.FS, name string) bool {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return false
	}
	file, found := source.NewFile(name, data), k.newConfig()
	if !k.mayBeIn(strings.ToLower(file.Text)) {
		return false
	}
	alone := code.New(context.Background(), source.NewProject(snapshot.Memory(nil), nil), code.NewKnowledge(nil))
	return found.read(alone.In(file)) == nil && found.line > 0
}

// mayBeIn spares parsing the many files that name no header and no library.
func (k *knowledge) mayBeIn(text string) bool {
	has := func(word string) bool { return strings.Contains(text, strings.ToLower(word)) }
	return slices.ContainsFunc(k.Headers, func(h header) bool { return has(h.Name) }) ||
		slices.ContainsFunc(k.Libraries, func(l library) bool { return slices.ContainsFunc(l.Modules, has) })
}
