package headers

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"prevent/engine/code"
	"prevent/engine/plumbing/yamlfile"
)

//go:embed knowledge.yaml
var knowledgeYAML []byte

// knowledge is knowledge.yaml, which explains its keys.
type knowledge struct {
	Headers   []header `yaml:"headers"`
	Setters   []string `yaml:"setters"`
	Requests  code.Names
	NameKeys  []string  `yaml:"name_keys"`
	Libraries []library `yaml:"libraries"`
	Suggest   struct {
		Likely   []string `yaml:"likely"`
		Possible []string `yaml:"possible"`
		Never    []string `yaml:"never"`
	} `yaml:"suggest"`
}

type header struct {
	Name    string `yaml:"name"`
	Risk    string `yaml:"risk"`
	Example string `yaml:"example"`
	// OrDirective is a directive of another header that does this one's work.
	OrDirective struct {
		Header string   `yaml:"header"`
		Names  []string `yaml:"names"` // the directive, then its spellings as an option
	} `yaml:"or_directive"`
}

type library struct {
	Modules []string        `yaml:"modules"`
	Exports []string        `yaml:"exports"`
	Sets    []libraryHeader `yaml:"sets"`
}

type libraryHeader struct {
	Header                string   `yaml:"header"`
	Options               []string `yaml:"options"`
	Default               bool     `yaml:"default"`
	UnlessTrue            string   `yaml:"unless_true"`
	Directives            []string `yaml:"directives"`
	DirectivesUnlessFalse string   `yaml:"directives_unless_false"`
}

var loadKnowledge = sync.OnceValues(func() (*knowledge, error) {
	var k knowledge
	return &k, yamlfile.Read("knowledge.yaml", knowledgeYAML, &k)
})

// canonical returns the usual spelling of a header that is checked, or "" for any other.
func (k *knowledge) canonical(name string) string {
	for _, h := range k.Headers {
		if strings.EqualFold(h.Name, name) {
			return h.Name
		}
	}
	return ""
}

// directive returns the directive that an option's key stands for, or "".
func (k *knowledge) directive(key string) string {
	for _, h := range k.Headers {
		if slices.Contains(h.OrDirective.Names, key) {
			return h.OrDirective.Names[0]
		}
	}
	return ""
}

// A config is what some files set: headers, and directives within their values.
type config struct {
	*knowledge
	set map[string]bool
	// line is where the first header is set, and so where the missing ones would go.
	line int
}

func (k *knowledge) newConfig() *config { return &config{knowledge: k, set: map[string]bool{}} }

func (c *config) addHeader(name string, line int) {
	if name = c.canonical(name); name == "" {
		return
	}
	c.set[name] = true
	if c.line == 0 {
		c.line = line
	}
}

// addDirectives notes the directives in a header's value. One that allows every site is none.
func (c *config) addDirectives(value string) {
	for part := range strings.SplitSeq(strings.ToLower(value), ";") {
		if words := strings.Fields(part); len(words) > 0 && c.directive(words[0]) != "" && !slices.Contains(words, "*") {
			c.set[words[0]] = true
		}
	}
}

func (c *config) missing(wanted []header) []header {
	return slices.DeleteFunc(slices.Clone(wanted), func(h header) bool {
		instead := h.OrDirective
		return c.set[h.Name] || c.set[instead.Header] && c.set[instead.Names[0]]
	})
}
