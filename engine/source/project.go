package source

import (
	"errors"
	"path"
	"reflect"
	"sync"
	"sync/atomic"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/snapshot"
)

// Project is the files of one tree, each read and parsed at most once. It is safe for concurrent use, but for the view that Reuse hands out.
type Project struct {
	*lasting
	*holdings

	cache *Cache
	// read is set in a view that notes what is read through it.
	read notes
}

// lasting is the part of a project that outlasts Fresh.
type lasting struct {
	skims   atomic.Pointer[SkimStore]
	tree    *snapshot.Tree
	imports *resolver
	texts   texts
	values  byType

	answers  *Answers
	answered sync.Map // a key of Reuse → answer
	borneOut lazy.Map[*fact, bool]
}

// holdings are the files of a project, with their syntax.
type holdings struct {
	mu    sync.Mutex
	files map[string]*heldFile
	// size is the text of the files held, in bytes.
	size atomic.Int64
}

type texts = lazy.Map[string, lazy.Result[string]]

type heldFile struct {
	lazy.Value[loaded]
	// asked counts the calls of File.
	asked int
}

// Cache lets projects share the files that their trees have in common, as a
// commit does with its parent. The zero value is ready to use.
type Cache struct {
	// Answers, if set, lets them share the work on those files too.
	Answers *Answers

	files      lazy.Map[cacheKey, loaded]
	specifiers lazy.Map[cacheKey, lazy.Result[[]string]]
}

type loaded = lazy.Result[*File]

// Trim lets go of the files if there are more than maxFiles. What holds no syntax takes far less room, and lasts longer.
func (c *Cache) Trim(maxFiles int) {
	const smallPerFile = 25
	c.files.Trim(maxFiles)
	c.specifiers.Trim(smallPerFile * maxFiles)
	if c.Answers != nil {
		c.Answers.trim(smallPerFile * maxFiles)
	}
}

type cacheKey struct{ path, version string }

// NewProject returns the project of a tree. cache may be nil.
func NewProject(tree *snapshot.Tree, cache *Cache) *Project {
	p := &Project{lasting: &lasting{tree: tree, imports: &resolver{tree: tree}}, holdings: &holdings{files: map[string]*heldFile{}}, cache: cache}
	if cache != nil {
		p.answers = cache.Answers
	}
	return p
}

// Fresh returns the same project without its files and syntax, so that a scan
// of a large tree can let go of each part that it has finished.
func (p *Project) Fresh() *Project {
	return &Project{lasting: p.lasting, holdings: &holdings{files: map[string]*heldFile{}}, read: p.read}
}

// Size returns how many bytes of text the project holds.
func (p *Project) Size() int { return int(p.size.Load()) }

// Release lets go of a file that the caller is done with, unless anything else has asked for it.
func (p *Project) Release(file *File) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if held := p.files[file.Path]; held != nil && held.asked == 1 {
		delete(p.files, file.Path)
		p.size.Add(-int64(len(file.Text)))
	}
}

// File returns the file at a slash path. With snapshot.ErrTooLarge it returns the file's start.
func (p *Project) File(path string) (*File, error) { return p.hold(path, 1) }

// Peek is File for a caller that mostly reads the text alone, and so gives no reason to keep the syntax.
func (p *Project) Peek(path string) (*File, error) { return p.hold(path, 0) }

func (p *Project) hold(path string, asks int) (*File, error) {
	p.noteVersion(path)
	p.mu.Lock()
	held := p.files[path]
	if held == nil {
		held = &heldFile{}
		p.files[path] = held
	}
	isFirst := held.asked == 0 && asks > 0
	held.asked += asks
	p.mu.Unlock()
	file, err := held.Get(func() loaded { return p.load(path) }).Split()
	if isFirst && file != nil {
		p.size.Add(int64(len(file.Text)))
	}
	return file, err
}

func (p *Project) load(path string) loaded {
	read := func() loaded { return lazy.Of(p.readFile(path)) }
	if id := p.blobID(path); id != "" && p.cache != nil {
		return p.cache.files.Get(cacheKey{path, id}, read)
	}
	return read()
}

// blobID returns git's id for the file at a path, or "" for a link and for a file that git does not hold.
func (p *Project) blobID(path string) string {
	if entry, err := p.tree.Entry(path); err == nil && entry.Kind == snapshot.File {
		return entry.ID
	}
	return ""
}

func (p *Project) readFile(path string) (*File, error) {
	text, err := p.Text(path)
	if err != nil && !errors.Is(err, snapshot.ErrTooLarge) {
		return nil, err
	}
	return fileOf(path, text), err
}

// Text returns a file's text. That of code is kept through Release and Fresh:
// it is a twentieth of the size of its syntax, and searches read it again.
func (p *Project) Text(path string) (string, error) {
	p.noteVersion(path)
	read := func() lazy.Result[string] {
		data, err := p.tree.ReadFile(path)
		return lazy.Of(textfile.DecodeInPlace(data), err)
	}
	if !HasCodeName(path) {
		return read().Split()
	}
	return p.texts.Get(path, func() lazy.Result[string] {
		if id := p.blobID(path); id != "" && p.answers != nil {
			return p.answers.texts.Get(cacheKey{path, id}, read)
		}
		return read()
	}).Split()
}

// Kind says what is at a path, without following a link there. A folder that cannot be listed is an error.
func (p *Project) Kind(name string) (snapshot.Kind, error) {
	return asked(p, "kind", name, "", func(p *Project, name, _ string) lazy.Result[snapshot.Kind] {
		entry, err := p.tree.Entry(name)
		if err == nil && entry.Kind == snapshot.Dir {
			_, err = p.tree.List(name)
		}
		return lazy.Of(entry.Kind, err)
	}).Split()
}

// FilesIn lists the paths of the files in a folder.
func (p *Project) FilesIn(dir string) []string {
	return asked(p, "files", dir, "", func(p *Project, dir, _ string) (paths []string) {
		entries, _ := p.tree.List(dir) // a folder that is not there has none
		for _, entry := range entries {
			if name := path.Join(dir, entry.Name); p.tree.IsFile(name) {
				paths = append(paths, name)
			}
		}
		return paths
	})
}

// byType holds one value of each type.
type byType = lazy.Map[reflect.Type, any]

// Lasting returns what compute gives for this project, computing it once for each
// type T. The value outlives Fresh, and so must hold no File or syntax.
func Lasting[T any](p *Project, compute func(*snapshot.Tree) T) T {
	p.Unrepeatable()
	return p.values.Get(reflect.TypeFor[T](), func() any { return compute(p.tree) }).(T)
}
