package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"prevent/engine/contract"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
)

// Saved is evidence from a file: a policy's input, or detectors' contracts.
type Saved struct {
	input   *policy.Input
	results []contract.Result
}

// ReadSaved decodes what `prevent policy input` prints, one contract, or a list of contracts.
func ReadSaved(name string, data []byte) (*Saved, error) {
	data = []byte(textfile.Decode(data))
	saved, err := decodeSaved(data)
	if err == nil {
		return saved, nil
	}
	offset := int64(0)
	if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
		offset = syntax.Offset
	} else if mistyped := (*json.UnmarshalTypeError)(nil); errors.As(err, &mistyped) {
		offset, err = mistyped.Offset, fmt.Errorf("%q cannot be a JSON %s", mistyped.Field, mistyped.Value)
	}
	return nil, fmt.Errorf("%s:%d: %w", name, textfile.LineAt(data, int(offset)), err)
}

func decodeSaved(data []byte) (*Saved, error) {
	contracts := []json.RawMessage{data}
	var keys struct {
		Detectors, Status json.RawMessage
	}
	if strings.HasPrefix(strings.TrimSpace(string(data)), "[") {
		if err := json.Unmarshal(data, &contracts); err != nil {
			return nil, err
		}
	} else if err := json.Unmarshal(data, &keys); err != nil {
		return nil, err
	} else if keys.Detectors != nil {
		return decodeInput(data)
	} else if keys.Status == nil {
		return nil, errors.New("neither what `prevent policy input` prints nor a detector's contract")
	}
	saved := &Saved{results: []contract.Result{}}
	for _, text := range contracts {
		result, err := contract.Read(text)
		if err != nil {
			return nil, err
		}
		saved.results = append(saved.results, result)
	}
	return saved, nil
}

func decodeInput(data []byte) (*Saved, error) {
	input := &policy.Input{}
	if err := json.Unmarshal(data, input); err != nil {
		return nil, err
	}
	seen := map[string]bool{"": true}
	for i, finding := range input.Findings {
		if seen[finding.ID] {
			return nil, fmt.Errorf("finding %d has no id of its own", i+1)
		}
		seen[finding.ID] = true
	}
	input.Findings, input.Gaps = contract.List(input.Findings), contract.List(input.Gaps)
	return &Saved{input: input}, nil
}

// Recall returns the evidence that a saved file holds, under this gate's ratchet. It needs no repository.
func (g *Gate) Recall(ctx context.Context, saved *Saved, options Options) (*Evidence, error) {
	nothing := snapshot.Files(snapshot.Memory(nil), nil)
	if saved.input == nil {
		options.Results = saved.results
		return g.Gather(ctx, nothing, options)
	}
	e := &Evidence{Input: *saved.input}
	e.request.Snapshot, e.request.Project = nothing, source.NewProject(nothing.Tree, nil)
	e.masks = newMasks(g.Catalog, e.Project())
	e.confirm(g.Ratchet, true)
	return e, nil
}
