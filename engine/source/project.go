package source

import (
	"errors"
	"sync"
	"sync/atomic"

	"prevent/engine/snapshot"
)

// Project is the files of one tree, each read and parsed at most once. It is safe for concurrent use.
type Project struct {
	Tree *snapshot.Tree

	cache   *Cache
	files   sync.Map // path → func() (*File, error)
	derived sync.Map
	lasting *sync.Map
}

// Cache lets projects share the files that their trees have in common, as a
// commit does with its parent. The zero value is ready to use.
type Cache struct {
	files sync.Map // cacheKey → func() (*File, error)
	count atomic.Int64
}

// Len returns how many files the cache holds.
func (c *Cache) Len() int { return int(c.count.Load()) }

type cacheKey struct{ path, objectID string }

// NewProject returns the project of a tree. cache may be nil.
func NewProject(tree *snapshot.Tree, cache *Cache) *Project {
	return &Project{Tree: tree, cache: cache, lasting: &sync.Map{}}
}

// Fresh returns the same project without its files and syntax, so that a scan
// of a large tree can let go of each part that it has finished.
func (p *Project) Fresh() *Project { return &Project{Tree: p.Tree, lasting: p.lasting} }

// File returns the file at a slash path. With snapshot.ErrTooLarge it returns the file's start.
func (p *Project) File(path string) (*File, error) {
	return loadOnce(&p.files, path, func() (*File, error) {
		if p.cache != nil {
			if entry, err := p.Tree.Entry(path); err == nil && entry.ID != "" && entry.Kind == snapshot.File {
				return loadOnce(&p.cache.files, cacheKey{path, entry.ID}, func() (*File, error) {
					p.cache.count.Add(1)
					return p.read(path)
				})
			}
		}
		return p.read(path)
	})
}

func (p *Project) read(path string) (*File, error) {
	data, err := p.Tree.ReadFile(path)
	if err != nil && !errors.Is(err, snapshot.ErrTooLarge) {
		return nil, err
	}
	return NewFile(path, data), err
}

func loadOnce[K comparable, V any](values *sync.Map, key K, load func() (V, error)) (V, error) {
	once, ok := values.Load(key)
	if !ok {
		once, _ = values.LoadOrStore(key, sync.OnceValues(load))
	}
	return once.(func() (V, error))()
}

// Shared returns what compute gives for this project, computing it once for each type T.
func Shared[T any](p *Project, compute func(*Project) T) T {
	value, _ := loadOnce(&p.derived, (*T)(nil), func() (T, error) { return compute(p), nil })
	return value
}

// Lasting is Shared for a value that holds no File or syntax, and so outlives Fresh.
func Lasting[T any](p *Project, compute func(*snapshot.Tree) T) T {
	value, _ := loadOnce(p.lasting, (*T)(nil), func() (T, error) { return compute(p.Tree), nil })
	return value
}
