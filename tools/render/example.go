package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A scene is the input of one crossplane render.
type scene struct {
	xr, composition string
	observed, fleet []object
}

type example struct {
	scene
	immediate *scene
}

func loadExample(dir string) (example, error) {
	e := example{scene: scene{xr: filepath.Join(dir, "xr.yaml"), composition: filepath.Join(dir, "composition.yaml")}}
	// Say so now, rather than after minutes of building.
	for _, file := range []string{e.xr, e.composition} {
		if _, err := os.Stat(file); err != nil {
			return example{}, fmt.Errorf("cannot read the example: %w", err)
		}
	}

	var err error
	if e.observed, err = readObjects(filepath.Join(dir, "observed.yaml")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return example{}, err
	}
	if e.fleet, err = readObjects(filepath.Join(dir, "fleet.yaml")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return example{}, err
	}

	immediate := e.scene
	immediate.composition = filepath.Join(dir, "composition-immediate.yaml")
	if _, err := os.Stat(immediate.composition); err == nil {
		e.immediate = &immediate
	}
	return e, nil
}

// after returns the scene once a render's output has been applied.
func (s scene) after(r rendering) scene {
	applied := r.composed()
	for i, now := range applied {
		// An apply leaves the provider's part of a running resource alone.
		if at := slices.IndexFunc(s.observed, func(o object) bool { return resourceName(o) == resourceName(now) }); at >= 0 && !isProposal(s.observed[at]) {
			applied[i] = s.observed[at]
		}
	}
	s.observed = applied
	return s
}

// required returns what the function can read: a composite's own resources are part of the fleet.
func (s scene) required() []object {
	return slices.Concat(s.fleet, s.observed)
}
