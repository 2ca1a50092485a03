package source

import (
	"maps"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source/markup"
)

// IsComponent reports whether the file is Vue, Svelte, Astro or HTML. Package markup says what its syntax is.
func (f *File) IsComponent() bool { return HasComponentName(f.Path) }

// HasComponentName is IsComponent for a path.
func HasComponentName(name string) bool { return markup.DialectOf(name) != markup.None }

// ImpliedWords returns the words that a component's syntax may have and its text lack, such as innerHTML for v-html.
func (f *File) ImpliedWords() string {
	if !f.IsComponent() || f.Root() == nil {
		return ""
	}
	return "this " + strings.Join(slices.Collect(maps.Keys(f.syntax().file.Identifiers)), " ")
}

// otherLanguages are the sources and templates that have no syntax here, by their endings.
var otherLanguages = [...][2]string{
	{".ejs.eta", "EJS"}, {".pug.jade", "Pug"}, {".hbs.handlebars.mustache", "Handlebars"}, {".njk.jinja.j2.twig.liquid", "templates like Jinja's"},
	{".mdx.svx", "MDX"}, {".marko", "Marko"}, {".gjs.gts", "Glimmer"}, {".coffee", "CoffeeScript"}, {".py", "Python"}, {".rb.erb", "Ruby"},
	{".php", "PHP"}, {".go", "Go"}, {".rs", "Rust"}, {".java.jsp", "Java"}, {".kt", "Kotlin"}, {".scala", "Scala"}, {".cs.cshtml.razor", "C#"},
	{".swift", "Swift"}, {".dart", "Dart"}, {".ex.exs", "Elixir"}, {".c.cc.cpp", "C and C++"}, {".lua", "Lua"}, {".pl", "Perl"}, {".sh.bash.ps1", "shell scripts"},
}

// Unread names the code in a file that has no syntax here, such as "Python" or "its template in pug". It is "" for most files.
func (f *File) Unread() string {
	if f.IsComponent() {
		return f.syntax().unread
	}
	if extension := strings.ToLower(path.Ext(f.Path)); extension != "" {
		for _, language := range otherLanguages {
			if strings.Contains(language[0]+".", extension+".") {
				return language[1]
			}
		}
	}
	return ""
}

// Option is a member of a Vue component that is written as an object of options.
type Option struct {
	// Section is "data", "computed", "methods", "props", "inject" or "setup".
	Section string
	// Node is the property or method that declares it, or its name in a list.
	Node *tsgo.Node
}

// Options is what `this` has in a Vue file. The names in its template are read as `this.name` too.
type Options struct {
	// State is the object that data returns, or else the component itself. It is nil in any other file.
	State  *tsgo.Node
	ByName map[string]Option
}

// Options returns those of the component that the file exports.
func (f *File) Options() Options {
	if markup.DialectOf(f.Path) != markup.Vue {
		return Options{}
	}
	return Derived(f, findOptions)
}

func findOptions(f *File) Options {
	component := f.Value(f.exports().names["default"])
	if component != nil && component.Kind == tsgo.KindCallExpression && len(component.Arguments()) > 0 {
		component = f.Value(component.Arguments()[0]) // defineComponent or Vue.extend
	}
	options := Options{ByName: map[string]Option{}}
	if component != nil && component.Kind == tsgo.KindObjectLiteralExpression {
		options.State = component
	}
	for _, section := range f.membersOf(component) {
		switch name := NameOf(section); name {
		case "data", "computed", "methods", "props", "inject", "setup":
			if section.Kind == tsgo.KindPropertyAssignment {
				section = section.Initializer()
			}
			for _, member := range f.membersOf(section) {
				key, ok := StringValue(member)
				if !ok {
					key = NameOf(member)
				}
				if options.ByName[key] = (Option{name, member}); name == "data" {
					options.State = member.Parent
				}
			}
		}
	}
	return options
}

// membersOf lists the members of an object or an array, or of the one that a function returns last.
func (f *File) membersOf(node *tsgo.Node) []*tsgo.Node {
	if node = f.Value(node); node != nil && tsgo.IsFunction(node) {
		node = node.Body()
	}
	if node != nil && node.Kind == tsgo.KindBlock {
		for _, statement := range node.Statements() {
			if statement.Kind == tsgo.KindReturnStatement {
				node = statement.Expression()
			}
		}
	}
	switch node = f.Value(node); {
	case node == nil:
	case node.Kind == tsgo.KindObjectLiteralExpression:
		return node.Properties()
	case node.Kind == tsgo.KindArrayLiteralExpression:
		return node.Elements()
	}
	return nil
}
