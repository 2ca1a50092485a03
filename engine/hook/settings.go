package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// guardCommand is how our entries are told from the user's.
const guardCommand = "prevent guard --agent "

// settings is an agent's JSON file as a syntax tree, so that an edit keeps its
// order, layout and comments.
type settings struct {
	bom     string
	value   hujson.Value
	top     *hujson.Object
	newline string
	unit    string // one level of indentation
}

func parseSettings(text string) (*settings, error) {
	s := &settings{newline: "\n", unit: "  "}
	if rest, ok := strings.CutPrefix(text, "\ufeff"); ok {
		s.bom, text = "\ufeff", rest
	}
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	if strings.Contains(text, "\r\n") {
		s.newline = "\r\n"
	}
	var err error
	if s.value, err = hujson.Parse([]byte(text)); err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	var ok bool
	if s.top, ok = s.value.Value.(*hujson.Object); !ok {
		return nil, errors.New("not a JSON object")
	}
	if len(s.top.Members) > 0 {
		space := s.top.Members[0].Name.BeforeExtra
		if i := bytes.LastIndexByte(space, '\n'); i >= 0 && len(bytes.TrimSpace(space[i:])) == 0 {
			s.unit = string(space[i+1:])
		}
	}
	return s, nil
}

func (s *settings) String() string { return s.bom + s.value.String() }

func (s *settings) empty() bool {
	text := strings.Join(strings.Fields(s.value.String()), "")
	return text == "{}" || text == `{"version":1}`
}

func (s *settings) callsGuard() bool {
	hooks := s.value.Find("/hooks")
	return hooks != nil && strings.Contains(hooks.String(), guardCommand)
}

// switchesIn returns, for each key of a settings file that can switch the guard's hook off, whether it does.
func switchesIn(text string) map[string]bool {
	switches := map[string]bool{}
	s, err := parseSettings(text)
	if err != nil {
		return nil
	}
	for key, off := range map[string]string{"disableAllHooks": "true", "hooksConfig.enabled": "false", "hooksConfig.disabled": "prevent"} {
		if value := s.value.Find("/" + strings.ReplaceAll(key, ".", "/")); value != nil {
			switches[key] = strings.Contains(compact(*value), off)
		}
	}
	return switches
}

func (s *settings) ensureVersion() { s.ensure(s.top, 1, "version", hujson.Int(1)) }

// setHook makes e the event's only entry that calls the guard.
func (s *settings) setHook(event string, e entry) error {
	hooks, ok := s.ensure(s.top, 1, "hooks", &hujson.Object{}).(*hujson.Object)
	if !ok {
		return errors.New(`"hooks" is not an object`)
	}
	list, ok := s.ensure(hooks, 2, event, &hujson.Array{}).(*hujson.Array)
	if !ok {
		return fmt.Errorf("hooks.%s is not a list", event)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(strings.Repeat(s.unit, 3), s.unit)
	if err := encoder.Encode(e); err != nil {
		return err
	}
	item, err := hujson.Parse(bytes.ReplaceAll(bytes.TrimSpace(text.Bytes()), []byte("\n"), []byte(s.newline)))
	if err != nil {
		return err
	}
	if slices.ContainsFunc(list.Elements, func(v hujson.Value) bool { return compact(v) == compact(item) }) {
		return nil
	}
	dropGuard(list)
	if len(list.Elements) == 0 && len(list.AfterExtra) == 0 {
		list.AfterExtra = s.lineAt(2)
	}
	list.Elements = append(list.Elements, hujson.Value{BeforeExtra: s.lineAt(3), Value: item.Value})
	return nil
}

func compact(v hujson.Value) string {
	v = v.Clone()
	v.Minimize()
	return v.String()
}

// ensure returns the named member of an object at the given depth, which it
// first adds if need be.
func (s *settings) ensure(object *hujson.Object, depth int, name string, initial hujson.ValueTrimmed) hujson.ValueTrimmed {
	for _, m := range object.Members {
		if memberName(m) == name {
			return m.Value.Value
		}
	}
	if len(object.Members) == 0 && len(object.AfterExtra) == 0 {
		object.AfterExtra = s.lineAt(depth - 1)
	}
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: s.lineAt(depth), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: initial},
	})
	return initial
}

func (s *settings) lineAt(depth int) hujson.Extra {
	return hujson.Extra(s.newline + strings.Repeat(s.unit, depth))
}

// removeHooks drops our entries, and the lists and objects that held nothing else.
func (s *settings) removeHooks() error {
	if !s.callsGuard() {
		return nil
	}
	hooks, ok := s.value.Find("/hooks").Value.(*hujson.Object)
	if !ok {
		return errors.New(`"hooks" is not an object`)
	}
	hooks.Members = slices.DeleteFunc(hooks.Members, func(m hujson.ObjectMember) bool {
		list, ok := m.Value.Value.(*hujson.Array)
		return ok && dropGuard(list)
	})
	if len(hooks.Members) == 0 {
		s.top.Members = slices.DeleteFunc(s.top.Members, func(m hujson.ObjectMember) bool { return memberName(m) == "hooks" })
	}
	return nil
}

// dropGuard removes the entries that call the guard, also from a group that the
// user's own hooks share. It reports whether that emptied the list.
func dropGuard(list *hujson.Array) (emptied bool) {
	had := len(list.Elements)
	list.Elements = slices.DeleteFunc(list.Elements, func(item hujson.Value) bool {
		if group := item.Find("/hooks"); group != nil {
			inner, ok := group.Value.(*hujson.Array)
			return ok && dropGuard(inner)
		}
		command := cmp.Or(item.Find("/command"), item.Find("/bash"))
		return command != nil && strings.Contains(command.String(), guardCommand)
	})
	return had > 0 && len(list.Elements) == 0
}

func memberName(m hujson.ObjectMember) string { return m.Name.Value.(hujson.Literal).String() }
