package code

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/plumbing/yamlfile"
)

// KnowledgeFolders are the folders of a domain that hold knowledge. A file's folder says what it holds.
var KnowledgeFolders = []string{"sets", "words", "frameworks"}

// KnowledgeFile is a YAML file in one of KnowledgeFolders.
type KnowledgeFile struct {
	Path string
	Data []byte
	// Shipped files define the lists of words. Others only add to them.
	Shipped bool
}

// SetFile maps the names of sets to lists of entries, as written.
type SetFile struct {
	Path string
	Root *yaml.Node
}

// Knowledge is what YAML says of frameworks, libraries and names. Every file adds
// to those before it. It is read when first needed, and is safe for concurrent use.
type Knowledge struct {
	// NonProduction, if set, tells the paths of tests and tooling.
	NonProduction func(path string) bool

	files func() ([]KnowledgeFile, error)

	setFiles   func() ([]SetFile, error)
	sets       func() (map[string]set, error)
	tables     func() map[string]func() *Table
	frameworks func() (*frameworks, error)
	words      func() (map[string]*Names, error)
	vocabulary func() *Vocabulary
	lists      lazy.Map[reflect.Type, any]
	fault      func() error
}

// NewKnowledge returns the knowledge in the files that load gives. load may be nil.
func NewKnowledge(load func() ([]KnowledgeFile, error)) *Knowledge {
	if load == nil {
		load = func() ([]KnowledgeFile, error) { return nil, nil }
	}
	k := &Knowledge{files: sync.OnceValues(load)}
	k.setFiles, k.sets, k.tables = sync.OnceValues(k.readSetFiles), sync.OnceValues(k.readSets), sync.OnceValue(k.lazyTables)
	k.words, k.vocabulary = sync.OnceValues(k.readWords), sync.OnceValue(func() *Vocabulary { return Lists[Vocabulary](k) })
	k.frameworks = sync.OnceValues(k.readFrameworks)
	k.fault = sync.OnceValue(func() error {
		_, err := k.words()
		return cmp.Or(err, k.visit(nil, engineSets, anyEntry))
	})
	return k
}

// Fault is a fault in a part that the model itself consults, without which no answer can be trusted.
func (k *Knowledge) Fault() error { return k.fault() }

// Files returns the files as they were loaded.
func (k *Knowledge) Files() ([]KnowledgeFile, error) { return k.files() }

// SetFiles returns the sets as written, for the pattern dialect.
func (k *Knowledge) SetFiles() ([]SetFile, error) { return k.setFiles() }

// each parses the files of one folder, and places an error of read in its file.
func (k *Knowledge) each(folder string, read func(file KnowledgeFile, root *yaml.Node) error) error {
	files, err := k.files()
	for i := 0; err == nil && i < len(files); i++ {
		if path.Base(path.Dir(files[i].Path)) != folder {
			continue
		}
		var root *yaml.Node
		if root, err = yamlfile.Parse(files[i].Path, files[i].Data); err == nil {
			err = yamlfile.Place(files[i].Path, read(files[i], root))
		}
	}
	return err
}

func (k *Knowledge) readSetFiles() (files []SetFile, err error) {
	// A framework's entries come first, since the first that fits decides and evidence outranks a name.
	known, fault := k.frameworks()
	err = k.each("sets", func(file KnowledgeFile, root *yaml.Node) error {
		files = append(files, SetFile{file.Path, root})
		return nil
	})
	return slices.Concat(known.sets, files), cmp.Or(err, fault)
}

func (k *Knowledge) readWords() (map[string]*Names, error) {
	lists := map[string]*Names{}
	return lists, k.each("words", func(file KnowledgeFile, root *yaml.Node) error {
		if err := yamlfile.Decode(root, &map[string]yaml.Node{}); err != nil {
			return err
		}
		for pair := range slices.Chunk(root.Content, 2) {
			name := pair[0].Value
			if lists[name] == nil && !file.Shipped {
				return yamlfile.Errorf(pair[0], "%s", yamlfile.Unknown("list of words", name, slices.Sorted(maps.Keys(lists))))
			}
			lists[name] = cmp.Or(lists[name], &Names{})
			if err := lists[name].UnmarshalYAML(pair[1]); err != nil {
				return err
			}
		}
		return nil
	})
}

// Lists fills a struct of Names with the lists of words that its fields name:
// PerRecord is `per-record`. A list that no file defines is empty.
func Lists[T any](k *Knowledge) *T {
	return k.lists.Get(reflect.TypeFor[T](), func() any {
		words, _ := k.words() // Fault reports it
		lists := new(T)
		for field, value := range reflect.ValueOf(lists).Elem().Fields() {
			if names := words[strings.Join(SplitWords(field.Name), "-")]; names != nil {
				value.Set(reflect.ValueOf(*names))
			}
		}
		return lists
	}).(*T)
}

// Vocabulary is the lists of words/application.yaml, which describes each.
type Vocabulary struct {
	Requests, Responses, Inputs, Bodies, Parsers                                   Names
	Administrators, Stores, Callers, Sessions, Authenticators, Authorizers, Public Names
	Managed                                                                        Names
	Reads, Creates, Updates, Deletes, Statements, Tables, Filters, Collections     Names
	Predicates, Refusals, Denials, Inert, Handlers, Schemas, Open, Limits          Names
	Credentials, Checks, Indifferent, Logins, Redirects, Addresses, Tools          Names
	Methods, Routers, Paths, Layers, Continuations                                 Names
}

// Known returns the words that the model and the detectors of application logic share.
func (m *Model) Known() *Vocabulary { return m.Knowledge.vocabulary() }
