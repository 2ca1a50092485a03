package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"prevent/engine/plumbing/yamlfile"
)

// Modules are parsed Rego files, by the Path of their Source.
type Modules = map[string]*ast.Module

// capabilities leave out the network, the clock and randomness, so that the same input gives the same verdict.
var capabilities = sync.OnceValue(func() *ast.Capabilities {
	allowed := ast.CapabilitiesForThisVersion()
	allowed.Builtins = slices.DeleteFunc(allowed.Builtins, isForbidden)
	allowed.AllowNet = []string{}
	return allowed
})

func isForbidden(builtin *ast.Builtin) bool {
	switch builtin.Name {
	case ast.RegoMetadataRule.Name, ast.RegoMetadataChain.Name:
		return false
	case ast.CryptoX509ParseAndVerifyCertificates.Name, ast.CryptoX509ParseAndVerifyCertificatesWithOptions.Name, ast.JSONMatchSchema.Name:
		return true // these read the clock, or a schema's references
	}
	return builtin.Nondeterministic
}

// parse parses the sources that keep accepts.
func (p *Policy) parse(keep func(Source) bool) (Modules, error) {
	modules := Modules{}
	for _, source := range p.Sources {
		if !keep(source) {
			continue
		}
		options := ast.ParserOptions{RegoVersion: ast.RegoV1, Capabilities: capabilities(), ProcessAnnotation: !source.Shipped}
		module, err := ast.ParseModuleWithOpts(source.Path, source.Text, options)
		if err != nil {
			return nil, placed(err, source.Path)
		}
		modules[source.Path] = module
	}
	return modules, nil
}

// newCompiler returns a compiler that type-checks input against a JSON Schema, unless that is nil.
func newCompiler(inputSchema []byte) (*ast.Compiler, error) {
	compiler := ast.NewCompiler().WithCapabilities(capabilities()).WithEnablePrintStatements(true)
	if inputSchema == nil {
		return compiler, nil
	}
	var schema any
	if err := json.Unmarshal(inputSchema, &schema); err != nil {
		return nil, err
	}
	schemas := ast.NewSchemaSet()
	schemas.Put(ast.SchemaRootRef, schema)
	return compiler.WithSchemas(schemas), nil
}

// checkingStages only look for faults, or rewrite what the shipped Rego does not use. Its tests run them.
var checkingStages = []ast.StageID{
	ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageRewriteTemplateStrings,
	ast.StageCheckVoidCalls, ast.StageRewritePrintCalls, ast.StageParseMetadataBlocks, ast.StageRewriteRegoMetadataCalls,
	ast.StageRewriteWithValues, ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads,
	ast.StageRewriteTestRulesForTracing, ast.StageCheckRecursion, ast.StageCheckTypes, ast.StageCheckUnsafeBuiltins,
	ast.StageCheckDeprecatedBuiltins, ast.StageBuildRequiredCapabilities,
}

func compile(modules Modules, inputSchema []byte) (*ast.Compiler, error) {
	compiler, err := newCompiler(inputSchema)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(slices.Collect(maps.Keys(modules)), func(name string) bool { return !strings.HasPrefix(name, shippedLabel) }) {
		compiler = compiler.WithSkipStages(checkingStages...)
	}
	if compiler.Compile(modules); compiler.Failed() {
		return nil, placed(compiler.Errors, "policy")
	}
	return compiler, nil
}

// placed words OPA's first error as "file:line: message", preferring one in a file that the author can edit.
func placed(err error, file string) error {
	var all ast.Errors
	if one := (*ast.Error)(nil); errors.As(err, &one) {
		all = ast.Errors{one}
	} else if !errors.As(err, &all) || len(all) == 0 {
		return fmt.Errorf("%s: %w", file, err)
	}
	first := all[max(0, slices.IndexFunc(all, func(e *ast.Error) bool { return e.Location != nil && !isShipped(e.Location) }))]
	message := first.Message
	if name, ok := strings.CutPrefix(message, "undefined function "); ok && ast.BuiltinMap[name] != nil {
		message = name + " is forbidden: a policy gets no network, clock or randomness (the date is input.today)"
	}
	if invalid, ok := first.Details.(*ast.RefErrInvalidDetail); ok && len(invalid.OneOf) > 0 {
		message = unknownField(invalid)
	} else if _, isSyntax := first.Details.(*ast.ParserErrorDetail); first.Details != nil && !isSyntax {
		message += ": " + strings.Join(strings.Fields(strings.Join(first.Details.Lines(), "; ")), " ")
	}
	if first.Location == nil || first.Location.File == "" {
		return fmt.Errorf("%s:1: %s", file, message)
	}
	return fmt.Errorf("%s: %s", where(first.Location), message)
}

func unknownField(invalid *ast.RefErrInvalidDetail) string {
	var known []string
	for _, key := range invalid.OneOf {
		known = append(known, strings.Trim(key.String(), `"`))
	}
	return "type error: " + yamlfile.Unknown("field", strings.Trim(invalid.Ref[invalid.Pos].String(), `"`), known)
}

func where(location *ast.Location) string { return fmt.Sprintf("%s:%d", location.File, location.Row) }

func isShipped(location *ast.Location) bool { return strings.HasPrefix(location.File, shippedLabel) }
