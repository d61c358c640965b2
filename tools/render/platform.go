package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// A platform is an example of several composites, which are rendered one after another.
type platform struct {
	steps       []step
	environment []object
}

// A step is a new composite, or an edit of an earlier one.
type step struct {
	name, composite string
	scene
}

func isPlatform(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "steps"))
	return err == nil
}

func loadPlatform(dir string) (platform, error) {
	compositions := map[string]string{}
	err := eachFile(filepath.Join(dir, "compositions"), func(file string, composition object) error {
		kind, _, _ := unstructured.NestedString(composition.Object, "spec", "compositeTypeRef", "kind")
		compositions[kind] = file
		return nil
	})
	if err != nil {
		return platform{}, err
	}

	var p platform
	if p.environment, err = readObjects(filepath.Join(dir, "environment.yaml")); err != nil {
		return platform{}, err
	}
	err = eachFile(filepath.Join(dir, "steps"), func(file string, xr object) error {
		if compositions[xr.GetKind()] == "" {
			return fmt.Errorf("cannot render %s: no Composition is for the kind %s", file, xr.GetKind())
		}
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		p.steps = append(p.steps, step{name, xr.GetKind() + " " + xr.GetName(), scene{xr: file, composition: compositions[xr.GetKind()]}})
		return nil
	})
	return p, err
}

// eachFile visits the one object of each file in a folder, in the order of their names.
func eachFile(dir string, visit func(file string, o object) error) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("cannot read the example: %w", err)
	}
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		objects, err := readObjects(file)
		if err != nil {
			return err
		}
		if len(objects) != 1 {
			return fmt.Errorf("cannot read the example: %s has %d objects, and must have one", file, len(objects))
		}
		if err := visit(file, objects[0]); err != nil {
			return err
		}
	}
	return nil
}

// play renders each step beside all that the earlier ones have composed, and shows it once it is bound.
func (p platform) play(ctx context.Context, s stage) ([]rendering, error) {
	var shown []rendering
	composed := map[string][]object{}
	for _, step := range p.steps {
		step.observed, step.fleet = composed[step.composite], slices.Clone(p.environment)
		for _, other := range slices.Sorted(maps.Keys(composed)) {
			if other != step.composite {
				step.fleet = append(step.fleet, composed[other]...)
			}
		}
		title := step.name + ", " + step.composite
		r, err := s.render(ctx, title, step.scene)
		if err == nil && r.hasProposal() {
			r, err = s.render(ctx, title, step.after(r))
		}
		if err == nil {
			err = s.show(step.name, r)
		}
		if err != nil {
			return nil, err
		}
		composed[step.composite], shown = r.composed(), append(shown, r)
	}
	return shown, nil
}
