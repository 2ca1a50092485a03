package source

import (
	"errors"
	"reflect"
	"sync"
	"sync/atomic"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/snapshot"
)

// Project is the files of one tree, each read and parsed at most once. It is safe for concurrent use.
type Project struct {
	Tree *snapshot.Tree

	cache   *Cache
	lasting *byType
	// imports and texts outlast Fresh too.
	imports *resolver
	texts   *texts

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
	files      lazy.Map[cacheKey, loaded]
	specifiers lazy.Map[cacheKey, []string]
	exporters  sync.Map // the id of a barrel's folder, the barrel and a name → starSearch
}

type loaded = lazy.Result[*File]

// Bounded returns the cache, or a new one if it is nil or holds more than maxFiles.
func (c *Cache) Bounded(maxFiles int) *Cache {
	if c == nil || c.files.Len() > maxFiles {
		return &Cache{}
	}
	return c
}

type cacheKey struct{ path, version string }

// NewProject returns the project of a tree. cache may be nil.
func NewProject(tree *snapshot.Tree, cache *Cache) *Project {
	return &Project{Tree: tree, cache: cache, lasting: &byType{}, imports: &resolver{tree: tree}, texts: &texts{}, files: map[string]*heldFile{}}
}

// Fresh returns the same project without its files and syntax, so that a scan
// of a large tree can let go of each part that it has finished.
func (p *Project) Fresh() *Project {
	return &Project{Tree: p.Tree, lasting: p.lasting, imports: p.imports, texts: p.texts, files: map[string]*heldFile{}}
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
	if p.cache != nil {
		if entry, err := p.Tree.Entry(path); err == nil && entry.ID != "" && entry.Kind == snapshot.File {
			return p.cache.files.Get(cacheKey{path, entry.ID}, func() loaded { return lazy.Of(p.read(path)) })
		}
	}
	return lazy.Of(p.read(path))
}

func (p *Project) read(path string) (*File, error) {
	text, err := p.Text(path)
	if err != nil && !errors.Is(err, snapshot.ErrTooLarge) {
		return nil, err
	}
	return fileOf(path, text), err
}

// Text returns a file's text. That of code is kept through Release and Fresh:
// it is a twentieth of the size of its syntax, and searches read it again.
func (p *Project) Text(path string) (string, error) {
	read := func() lazy.Result[string] {
		data, err := p.Tree.ReadFile(path)
		return lazy.Of(textfile.DecodeInPlace(data), err)
	}
	if !HasCodeName(path) {
		return read().Split()
	}
	return p.texts.Get(path, read).Split()
}

// byType holds one value of each type.
type byType = lazy.Map[reflect.Type, any]

// Lasting returns what compute gives for this project, computing it once for each
// type T. The value outlives Fresh, and so must hold no File or syntax.
func Lasting[T any](p *Project, compute func(*snapshot.Tree) T) T {
	return p.lasting.Get(reflect.TypeFor[T](), func() any { return compute(p.Tree) }).(T)
}
