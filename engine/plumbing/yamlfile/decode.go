package yamlfile

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

// Decode decodes node into out, a pointer, refusing keys that out has no field
// for. A type with its own UnmarshalYAML checks itself, and may call Decode.
func Decode(node *yaml.Node, out any) error {
	if err := checkShape(node, reflect.TypeOf(out)); err != nil {
		return err
	}
	return node.Decode(out)
}

// checkShape does what the library's KnownFields cannot: it works on a node,
// suggests the nearest key, and speaks of lists and mappings, not of Go types.
func checkShape(node *yaml.Node, t reflect.Type) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if isNull(node) || t == reflect.TypeFor[yaml.Node]() || reflect.PointerTo(t).Implements(reflect.TypeFor[yaml.Unmarshaler]()) {
		return nil
	}
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return checkMapping(node, t)
	case reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return Errorf(node, "expected a list, such as [a, b]")
		}
		for _, item := range node.Content {
			if err := checkShape(item, t.Elem()); err != nil {
				return err
			}
		}
	case reflect.String:
		if node.Kind != yaml.ScalarNode {
			return Errorf(node, "expected text; put it in quotes if it holds { [ or a colon")
		}
	case reflect.Int:
		if node.Tag != "!!int" {
			return Errorf(node, "expected a whole number, not %q", node.Value)
		}
	default:
	}
	return nil
}

func checkMapping(node *yaml.Node, t reflect.Type) error {
	if node.Kind != yaml.MappingNode {
		return Errorf(node, "expected keys with values")
	}
	fields := fieldsOf(t)
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		valueType, known := fields[key.Value]
		switch {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			valueType = reflect.SliceOf(t)
		case key.Tag == "!!merge":
			valueType = t
		case t.Kind() == reflect.Map:
			valueType = t.Elem()
		case !known:
			return Errorf(key, "%s", Unknown("key", key.Value, slices.Sorted(maps.Keys(fields))))
		}
		if err := checkShape(value, valueType); err != nil {
			return err
		}
	}
	return nil
}

// knownFields remembers fieldsOf, which every manifest asks at each start.
var knownFields sync.Map

func fieldsOf(t reflect.Type) map[string]reflect.Type {
	if t.Kind() != reflect.Struct {
		return nil
	}
	if fields, known := knownFields.Load(t); known {
		return fields.(map[string]reflect.Type)
	}
	fields := make(map[string]reflect.Type, t.NumField())
	for field := range t.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case option == "inline":
			maps.Copy(fields, fieldsOf(field.Type))
		case name == "-" || !field.IsExported():
		case name == "":
			fields[strings.ToLower(field.Name)] = field.Type
		default:
			fields[name] = field.Type
		}
	}
	knownFields.Store(t, fields)
	return fields
}

// At returns the value under a path of mapping keys, or the nearest node on
// the way that exists, so that an error always has a line.
func At(node *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		value := Value(node, key)
		if value == nil {
			break
		}
		node = value
	}
	return node
}

// Value returns the value of key in a mapping, or nil.
func Value(mapping *yaml.Node, key string) *yaml.Node {
	if mapping.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}
