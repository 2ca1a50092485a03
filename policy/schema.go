package policy

import "encoding/json"

// inputSchemaFor returns the input's schema as OPA's type checker needs it.
// That ignores additionalProperties, and so would check nothing below
// input.detectors. Each string in the Rego is named there as a possible id.
func inputSchemaFor(modules Modules) ([]byte, error) {
	type reference struct {
		Ref string `json:"$ref"`
	}
	type object struct {
		Type       string               `json:"type"`
		Properties map[string]reference `json:"properties"`
	}
	var schema struct {
		Type        string                     `json:"type"`
		Properties  map[string]json.RawMessage `json:"properties"`
		Definitions map[string]json.RawMessage `json:"definitions"`
	}
	if err := json.Unmarshal(Shipped("input.schema.json"), &schema); err != nil {
		return nil, err
	}
	detector := reference{"#/definitions/detector"}
	detectors := object{"object", map[string]reference{"<id>": detector}}
	for _, module := range modules {
		if isShipped(module.Package.Location) {
			continue
		}
		for text := range stringsIn(module) {
			detectors.Properties[text] = detector
		}
	}
	var err error
	if schema.Properties["detectors"], err = json.Marshal(detectors); err != nil {
		return nil, err
	}
	return json.Marshal(schema)
}
