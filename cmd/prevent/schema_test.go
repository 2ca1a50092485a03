package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/policy"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func validateAgainst(t *testing.T, schema []byte, name string, document any) {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", must(jsonschema.UnmarshalJSON(bytes.NewReader(schema)))); err != nil {
		t.Fatal(err)
	}
	decoded := must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(document)))))
	if err := compiler.MustCompile("schema.json").Validate(decoded); err != nil {
		t.Errorf("%s: %v", name, err)
	}
}

func TestShippedYAMLFitsItsSchema(t *testing.T) {
	check := func(schema []byte, name string, data []byte) {
		var document any
		if err := yaml.Unmarshal(data, &document); err != nil {
			t.Fatal(err)
		}
		validateAgainst(t, schema, name, document)
	}
	check(policy.Shipped("policy.schema.json"), "policy.yaml", policy.Shipped("policy.yaml"))
	check(policy.Shipped("policy.schema.json"), "the starter", []byte(policy.Starter))
	for _, name := range must(fs.Glob(domains.Files, "*/detectors/*/detector.yaml")) {
		check(detector.Schema, name, must(domains.Files.ReadFile(name)))
	}
}

func TestSchemasNameEveryKey(t *testing.T) {
	for typ, schema := range map[reflect.Type][]byte{
		reflect.TypeFor[policy.Config]():     policy.Shipped("policy.schema.json"),
		reflect.TypeFor[detector.Manifest](): detector.Schema,
	} {
		var keys []string
		for _, field := range reflect.VisibleFields(typ) {
			if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "-" {
				keys = append(keys, key)
			}
		}
		var described struct{ Properties map[string]json.RawMessage }
		if err := json.Unmarshal(schema, &described); err != nil {
			t.Fatal(err)
		}
		slices.Sort(keys)
		if named := slices.Sorted(maps.Keys(described.Properties)); !slices.Equal(keys, named) {
			t.Errorf("%s has the keys %v, and its schema %v", typ, keys, named)
		}
	}
}

func TestInputFitsItsSchema(t *testing.T) {
	tree := snapshot.Memory(map[string][]byte{
		"a.ts": []byte("// prevent-allow exponential-regex until=2999-01-01: short input\nexport const ok = (s) => /^(a+)+$/.test(s);\nconst = ;"),
	})
	gate := must(engine.Load(domains.Shipped(), policy.InTree(tree, ""), ""))
	input := must(gate.Gather(t.Context(), snapshot.Files(tree, []string{"a.ts"}), engine.Options{Complete: true})).Input
	if len(input.Findings) != 1 || input.Findings[0].Waiver == nil || len(input.Gaps) == 0 {
		t.Fatalf("want a waived finding and a gap, got %+v and %+v", input.Findings, input.Gaps)
	}
	validateAgainst(t, policy.Shipped("input.schema.json"), "the input", input)
}
