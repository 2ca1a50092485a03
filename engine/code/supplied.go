package code

import tsgo "github.com/microsoft/typescript-go/prevent"

// Supplied returns the values that a framework gives to a name or to `this`, where the
// file does not: a Vue component's computed value or method, or one of Nuxt's auto-imports.
func (r Ref) Supplied() (values []Ref) {
	if r.Node.Kind == tsgo.KindIdentifier {
		return r.autoImported()
	}
	head, rest := r.Fields.First()
	switch option := r.File.Options().ByName[head.name()]; option.Section {
	case "methods", "setup":
		values = append(values, r.Ref(PropertyValue(option.Node), rest))
	case "computed":
		getter := PropertyValue(option.Node)
		if own := Property(getter, "get"); own != nil {
			getter = own
		}
		if tsgo.IsFunction(getter) {
			for _, exit := range ReturnsOf(getter) {
				if value := Returned(exit); value != nil {
					values = append(values, r.Ref(value, rest))
				}
			}
		}
	}
	return values
}

func (r Ref) autoImported() []Ref {
	if !r.IsGlobal() {
		return nil
	}
	if provider, ok := r.Project.AutoImport(r.File, r.Node.Text()); ok {
		if export := r.Exported(provider.Path, Field(provider.Export).Then(r.Fields)); export.Node != nil {
			return []Ref{export}
		}
	}
	return nil
}
