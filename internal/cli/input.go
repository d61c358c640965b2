package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/input/v1beta1"
	"function-gke/internal/input"
	"function-gke/internal/manifest"
	"function-gke/internal/words"
)

// InputFlags say where the function's input is.
type InputFlags struct {
	Input       []string `placeholder:"FILE" sep:"none" help:"The function's Input, or the step or Composition that has it."`
	Environment []string `placeholder:"FILE" sep:"none" help:"The EnvironmentConfig that the input's fromEnvironment reads."`
}

// A foundInput is an Input that is yet to be checked. A step may have none.
type foundInput struct {
	prefix   string
	document manifest.Document
	// step is nil for an Input that stands alone.
	step map[string]any
}

// A givenInput is the input with its defaults and what the environment adds, and as its author wrote it.
type givenInput struct {
	*v1beta1.Input
	written     manifest.Document
	environment map[string]any
	origins     input.Origins
}

func (r *reader) readInput(flags InputFlags) (*givenInput, error) {
	environment, err := r.readEnvironment(flags.Environment)
	if err != nil {
		return nil, err
	}
	in, err := r.findInput(flags.Input, environment)
	if err == nil && environment != nil && in.FromEnvironment == "" {
		r.warn("--environment isn't read, as there is no --input with fromEnvironment")
	}
	return in, err
}

// readEnvironment returns the data of the one EnvironmentConfig, or nil without a path.
func (r *reader) readEnvironment(paths []string) (environment map[string]any, _ error) {
	var first manifest.Place
	for _, path := range paths {
		err := r.documents.Read(path, func(d manifest.Document) error {
			switch {
			case d.Text("kind") != "EnvironmentConfig":
				return nil
			case environment != nil:
				return d.Place.Unreadable(fmt.Errorf("there is another EnvironmentConfig at %s, and they aren't merged; give only one", first))
			}
			first, environment = d.Place, map[string]any{}
			data, _ := d.Object()["data"].(map[string]any)
			maps.Copy(environment, data)
			return nil
		})
		if err != nil {
			return nil, err
		}
		if environment == nil {
			return nil, manifest.Place{File: path}.Unreadable(errors.New("it has no EnvironmentConfig"))
		}
	}
	return environment, nil
}

// findInput finds the one Input in a file: alone, in a step, or in a Composition's step.
// Without a path it returns the defaults.
func (r *reader) findInput(paths []string, environment map[string]any) (*givenInput, error) {
	if len(paths) > 1 {
		return nil, fmt.Errorf("--input is given %d times, and inputs aren't merged; give only one", len(paths))
	}
	path := strings.Join(paths, "")
	if path == "" {
		return parseInput(manifest.Empty(), nil)
	}
	var found []foundInput
	err := r.documents.Read(path, func(d manifest.Document) error {
		switch kind := d.Text("kind"); {
		case kind == "Composition":
			found = append(found, stepInputs(d)...)
		case d.Text("step") != "":
			found = append(found, inputOfStep(d, "")...)
		case kind == "" || kind == v1beta1.Kind || isOurs(d.Text("apiVersion")):
			found = append(found, foundInput{document: d})
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, manifest.Place{File: path}.Unreadable(errors.New("it has no Input, and no function-gke step"))
	case len(found) > 1:
		return nil, found[1].document.Place.Unreadable(fmt.Errorf("%sthere is another input at %s; give only one", found[1].prefix, found[0].document.Place))
	}
	if err := checkStep(found[0].step); err != nil {
		return nil, found[0].document.Place.Unreadable(fmt.Errorf("%s%w", found[0].prefix, err))
	}
	in, err := parseInput(found[0].document, environment)
	if err != nil {
		return nil, found[0].document.Place.Unreadable(fmt.Errorf("%sinvalid input: %w", found[0].prefix, err))
	}
	return in, nil
}

func parseInput(written manifest.Document, environment map[string]any) (*givenInput, error) {
	data, err := json.Marshal(written.Object())
	if err != nil {
		return nil, err
	}
	in, origins, err := input.ParseWithOrigins(data, environment)
	return &givenInput{in, written, environment, origins}, err
}

func stepInputs(composition manifest.Document) []foundInput {
	steps, _, _ := unstructured.NestedSlice(composition.Object(), "spec", "pipeline")
	var found []foundInput
	for i := range steps {
		found = append(found, inputOfStep(composition.Part("spec", "pipeline", strconv.Itoa(i)), fmt.Sprintf("spec.pipeline[%d]: ", i))...)
	}
	return found
}

// inputOfStep knows this function's step by its input's group, and returns nothing for another's. The Function
// may have any name, which tells only for a step that says nothing else.
func inputOfStep(step manifest.Document, prefix string) []foundInput {
	fields := step.Object()
	name, _, _ := unstructured.NestedString(fields, "functionRef", "name")
	apiVersion, _, _ := unstructured.NestedString(fields, "input", "apiVersion")
	if !isOurs(apiVersion) && !strings.HasSuffix(name, "function-gke") {
		return nil
	}
	return []foundInput{{prefix, step.Part("input"), fields}}
}

// stepFields are those that Crossplane gives a pipeline step.
var stepFields = []string{"step", "functionRef", "functionRef.name", "input", "credentials", "requirements"}

// checkStep stands in for the API server, which hasn't seen a pull request's files. A line that is
// indented wrongly would leave the step with the default input, and the gate would pass.
func checkStep(step map[string]any) error {
	fields := slices.Collect(maps.Keys(step))
	functionRef, _ := step["functionRef"].(map[string]any)
	for key := range functionRef {
		fields = append(fields, "functionRef."+key)
	}
	slices.Sort(fields)
	for _, field := range fields {
		if !slices.Contains(stepFields, field) {
			return fmt.Errorf("a step has no field %s; the function's settings go under the step's input", words.Quote(field))
		}
	}
	if _, isObject := step["input"].(map[string]any); !isObject && step["input"] != nil {
		return errors.New("a step's input must be an object")
	}
	return nil
}

func isOurs(apiVersion string) bool {
	group, _, _ := strings.Cut(v1beta1.APIVersion, "/")
	return strings.HasPrefix(apiVersion, group+"/")
}
